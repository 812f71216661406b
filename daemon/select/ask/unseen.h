// unseen.h: the modules that have tests, and that winnow has not seen run.
#pragma once

#include "select/build/build.h"

typedef struct Unseen {
  TextList modules;
  TextList classes;   // Those that are compiled: shop/CartTest$Large.
  Table simple_names; // Of their top-level classes and their source files.
  bool may_run_any;   // One runs the tests of its dependencies.
} Unseen;

// `seen` has the class folder of each suite that has run, as an absolute path.
Unseen unseen_find(const Build *build, TextList seen, Arena *arena);
