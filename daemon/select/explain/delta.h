// delta.h: all that can be told of the way from an earlier snapshot to a suite's present one.
#pragma once

#include "select/explain/edition.h"
#include "select/rules/impact.h"

typedef LIST(Winnow__TaggedRefactoring *) TagList;

typedef struct Delta {
  Edition *sides[SIDE_COUNT];
  ChangeSet *set; // With the verdicts and dependences that `winnow changes` would give.
  const Mapping *mapping;
  Prover *prover; // It keeps edges.
  Impact *impact; // Its changes are twins of the set's; see delta_own().
  TagList refactorings;
  Arena *arena;
  Table entries; // By what a change is about.
} Delta;

bool delta_between(Edition *old, Edition *new, Arena *arena, Delta **out, Error *err);

const Change *delta_own(const Delta *delta, const Change *twin); // Or NULL.

TagList delta_refactorings_of(const Delta *delta, const Change *change);

// Whether only lines or other debug tables moved, with no refactoring to name.
bool delta_is_trivial(const Delta *delta, const Change *change);

// The new method that the change's old one is compared with, or NULL.
const Member *delta_rival(const Delta *delta, const Change *change);

// NULL unless the change has code on both sides.
const Winnow__Proof *delta_proof(const Delta *delta, const Change *change);

// The same for one change in the deltas from any snapshots.
const char *delta_key_of(const Change *change, Arena *arena);
