// statements.h: pairs two lists of statements: first those that are the same and leave no doubt,
// then the rest by their likeness and their surroundings.
#pragma once

#include "refactor/match/likeness.h"

typedef struct Alignment {
  StatementPairList pairs; // Without their replacements.
  StatementList unmatched[SIDE_COUNT];
} Alignment;

// Each list is of one body, in the order of its text.
Alignment statements_align(const ReadingList readings[SIDE_COUNT], Arena *arena);

// Defines in `substitution` each variable of `member` whose name `other` does not have, by its
// initial value, so that statements read the same before and after Extract Variable. Returns the
// member's statements under that.
ReadingList statements_read(const Entity *member, const Entity *other, Substitution *substitution,
                            Arena *arena);

// Of all the statements of two members, whose bodies must exist. `renamed` is as in Substitution.
Alignment statements_compare(const Entity *old, const Entity *new, const Table *renamed,
                             Arena *arena);

// How much of one side is matched, from 0 to 1, by weight and likeness.
double statements_cover(const Alignment *alignment, Side side);
