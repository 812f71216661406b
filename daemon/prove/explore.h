// explore.h: runs two bodies in step, down every path, and notes where they part ways.
#pragma once

#include "prove/findings.h"

#define PROOF_CANCELLED "the proof was cancelled"

typedef struct Strategy {
  uint32_t states_per_place; // How many are kept apart before they are joined.
  enum {
    INLINE_ON_MISMATCH,
    INLINE_ONLY_CHANGED, // And of those, only callees that may have changed.
    INLINE_MATCHES_TOO,  // If the callee's code differs: statements may have moved into it.
  } inlining;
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
