// phrase.h: code as a row of numbers, one for each token, which is quick to compare.
#pragma once

#include "base/table.h"
#include "source/syntax.h"

// A word is a hash of a token's text, with one of these in its lowest bits.
typedef enum WordKind {
  WORD_PUNCTUATION,
  WORD_VARIABLE, // Or field.
  WORD_LITERAL,
  WORD_FIXED, // A keyword or an operator, or the name of a method or type.
  WORD_KIND_MASK = 3,
} WordKind;

typedef struct Phrase {
  IdList tokens;                   // In order.
  uint32_t value_start, value_end; // The tokens of a statement's value.
  // These follow from the above, by phrase_finish().
  IdList words, value_words; // Sorted, without punctuation.
  uint64_t hash, value_hash;
  uint64_t shape; // A hash to which all variables are alike.
} Phrase;

uint32_t phrase_word(Bytes text, WordKind kind);
uint32_t phrase_name(const char *name, WordKind kind);
uint32_t phrase_word_of(const Node *leaf);

void phrase_finish(Phrase *phrase, Arena *arena);
Phrase phrase_of(const Node *expression, Arena *arena); // It is all value.

// Variables, and the phrases that stand for them. A zeroed one is empty.
typedef struct Substitution {
  Table phrases;
  const Table *renamed; // The word for a class's old name to the Phrase of its new one; or NULL.
} Substitution;

void phrase_define(Substitution *substitution, const char *variable, Phrase phrase, Arena *arena);

void phrase_rename(Table *renamed, const char *old, const char *new, Arena *arena);

// Replaces the variables in the phrase's value, or in all of it if it has none.
Phrase phrase_substitute(const Phrase *phrase, const Substitution *substitution, Arena *arena);

// How often the tokens of `part`'s value come in a row in `whole`.
size_t phrase_count(const Phrase *whole, const Phrase *part);
size_t phrase_count_word(const Phrase *phrase, uint32_t word);

// How alike two names are by their parts, as `getItemCount` and `ITEM_COUNT` are; from 0 to 1.
double phrase_likeness_of_names(const char *a, const char *b);
double phrase_likeness_of_identifiers(const Node *a, const Node *b);

// For sorted lists, in which a word may repeat.
void phrase_sort(IdList *words);
size_t phrase_shared(IdList a, IdList b);
double phrase_likeness(IdList a, IdList b); // Dice's coefficient; 1 if both are empty.
