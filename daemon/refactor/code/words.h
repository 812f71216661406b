// words.h: how alike two pieces of code are, by the names and literals in them, in any order. This
// sees through a change of form, as from a loop to a pipeline, which the matching does not.
#pragma once

#include "base/table.h"
#include "refactor/matching.h"

// Neighbouring nodes with all that is in them; `to` is the first node after.
typedef struct Span {
  const Node *from, *to;
} Span;

Span span_of(const Node *node); // Empty for NULL.
bool span_has(Span span, const Node *node);

#define SPAN_EACH(node, span) for (const Node *node = (span).from; node != (span).to; node++)

// Sorted, with repeats, as phrase_shared() takes them.
typedef IdList Words;

// `renames` is from a name to the name that it counts as. It may be NULL.
Words words_of(Span span, const Table *renames, Arena *arena);
Words words_of_all(NodeList nodes, const Table *renames, Arena *arena);
Words words_of_statement(const Statement *statement, const Table *renames, Arena *arena);
Words words_join(Words a, Words b, Arena *arena);

// From each parameter of the callee to the variable that is passed for it; and its words so
// renamed.
Table words_renames_in_call(const Entity *callee, const Call *call, Arena *arena);
Words words_of_callee(const Entity *callee, const Call *call, Arena *arena);

bool words_cover(Words whole, Words part, unsigned percent); // True if `part` is empty.
bool words_alike(Words a, Words b); // They share half of the shorter, or both are empty.

// A hash of all the tokens in order, less braces, brackets around expressions, and `this.`.
uint64_t words_hash(Span span, const Table *renames);
