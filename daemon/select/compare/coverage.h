// coverage.h: which atomic changes a refactoring is made of. They are the changes of its elements,
// and those that follow it: code that spelt a name which it takes away, and lookups that it moves.
#pragma once

#include "base/bitset.h"
#include "change/change.h"
#include "refactor/refactor.h"

typedef struct Coverage Coverage;

// `set` has its dependences, and keeps its order from now on.
Coverage *coverage_new(const ChangeSet *set, Arena *arena);

// The indexes of the changes. In doubt a change is among them, so that no tag is too kind.
Bitset coverage_of(const Coverage *coverage, const Refactoring *refactoring, Arena *arena);

// The index of a change of the set.
uint32_t coverage_index(const Coverage *coverage, const Change *change);
