// likeness.h: how likely it is that one statement became another, by their words alone.
#pragma once

#include "refactor/matching.h"

// A statement, and how it reads once its variables are replaced by what they stand for.
typedef struct Reading {
  const Statement *statement;
  Phrase phrase;
} Reading;

typedef LIST(Reading) ReadingList;

// 1 if they read the same, and 0 if they are of kinds that never become each other.
double likeness_of(const Reading *a, const Reading *b);

// The same for two expressions, each with a phrase whose value it is.
double likeness_of_values(const Node *a, const Phrase *a_phrase, const Node *b,
                          const Phrase *b_phrase);

// The name of the method or class that an expression calls last, or NULL.
const Node *likeness_callee(const Node *value);

// How much a match of the statement says: little for `return null;` or `try`, at most 1.
double likeness_weight(const Statement *statement);
