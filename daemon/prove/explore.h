// explore.h: runs two bodies in step, down every path, and notes where they part ways.
#pragma once

#include "prove/findings.h"

typedef struct Strategy {
  uint32_t states_per_place; // How many are kept apart before they are joined.
  bool inlines_only_changed;
} Strategy;

typedef struct Search {
  World *world;
  Effort *effort;
  Findings *findings;
  Strategy strategy;
  uint32_t nesting; // Of lambdas.
} Search;

typedef struct Entry {
  const Body *bodies[SIDE_COUNT];
  const char *descriptor; // In the new side's terms.
  const char *receiver;   // Its class in those terms, or NULL if there is none.
} Entry;

// Compares the bodies from any state. It has not finished if the effort has a failure.
void explore(const Search *search, Entry entry);
