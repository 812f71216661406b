// callers.h: the calls that matched members make in one version and not, as they are, in the other.
#pragma once

#include "base/table.h"
#include "refactor/matching.h"

typedef struct Caller {
  const Pair *pair;
  const Call *call;
} Caller;

typedef LIST(Caller) CallerList;

// Start one as `(Callers){.matching = matching, .side = side}`. It is filled when first asked.
typedef struct Callers {
  const Matching *matching;
  Side side;
  Table by_name;
  bool is_filled;
} Callers;

// Those that may mean `method`, by its name and the number of its parameters.
CallerList callers_of(Callers *callers, const Entity *method);

// How often a member's code calls `name`, or makes a class of that name.
size_t callers_count(const Entity *member, const char *name, Arena *arena);
