// forks.h: methods in which a test that finds state filled may part ways with the test that filled
// it. Private to this folder.
//
// Such a method may be the top of a whole parser that borrows one buffer from a pool, so its call
// tree is not inherited blindly. A later test that runs the method inherits a small tree whole. Of
// a large one it inherits
// - the calls that it did not make itself, if it also left out code that stores; and
// - the calls whose results are stored under a condition, since it may have missed one key and hit
//   another.
#pragma once

#include "graph/calls.h"

// Adds to `state` what the methods `roots` did in a span that changed it.
void forks_add(const Calls *calls, const Bitset *touchers, const Bitset *roots, State *state);

// What a test and all that it inherits have run, each with all its calls.
typedef struct Covered {
  Bitset facts, edges;
} Covered;

// Appends the parts that a test which runs the fork's method inherits.
void forks_inherit(const Fork *fork, const Covered *covered, Arena *arena, PartList *out);
