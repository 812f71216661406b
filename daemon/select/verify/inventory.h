// inventory.h: the files of two built versions that may matter to the program, as against those
// that a build leaves lying about.
#pragma once

#include "select/compare/comparison.h"

typedef struct Ware {
  const char *path;
  bool is_in[SIDE_COUNT];
  // What git has for a link or a submodule, which reading files does not show; or NULL.
  const git_oid *links[SIDE_COUNT];
  bool is_on_class_path;
} Ware;

typedef LIST(Ware) WareList;

// Sorted by path. Class files are left out.
bool inventory_take(const Comparison *comparison, Arena *arena, WareList *out, Error *err);
