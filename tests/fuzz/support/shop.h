// shop.h: the project of samples/shop.txt in the fuzz folder, with a store that has a snapshot of
// each of its two steps. The classes on disk are those of the second.
#pragma once

#include "change/pairing.h"
#include "select/suite/suite.h"

typedef struct Shop {
  Store *store;
  FileCache *files;
  Project *project;
  const Winnow__Caller *caller;
  Suite *suites[SIDE_COUNT];
} Shop;

Shop shop_open(Arena *arena);
