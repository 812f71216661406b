// hits.h: every change that a record meets, where selection stops at the first.
#pragma once

#include "select/explain/shelf.h"

typedef struct Hit {
  const Change *change;     // Of the delta's set.
  const Cause *cause;       // NULL if this is harmless. Its change tells of the divergence.
  const Winnow__Span *span; // Where it was met, or NULL.
  uint32_t method;          // Or 0.
} Hit;

typedef struct Hits {
  const Volume *volume;
  Delta *delta; // NULL if there is none, and then no hit.
  // Those that make the test run come first. A change may be among them several times, and may be
  // among the harmless too.
  LIST(Hit) all;
} Hits;

// `record` may be NULL.
Hits hits_find(Shelf *shelf, const Winnow__Record *record, Arena *arena);
