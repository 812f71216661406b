// rounds.h: a program has one class of each name, but a version may have several: in two
// modules, or for two Java releases. So those are paired, and compared in as many rounds as needed.
#pragma once

#include "base/list.h"

// A class file or a source file.
typedef struct Item {
  const char *name; // That twins share.
  const char *path;
  uint64_t hash; // Of the content.
  const void *file;
} Item;

typedef LIST(Item) ItemList;

typedef struct Round {
  ItemList sides[2]; // The old and the new; each has a name at most once.
} Round;

typedef LIST(Round) RoundList;

// Every difference is in exactly one round. There is always a first.
RoundList compare_plan_rounds(const ItemList sides[2], Arena *arena);

unsigned compare_release_of(const char *path); // The N of META-INF/versions/N, or zero.
