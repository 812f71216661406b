// heap.h: terms about memory, objects and text. A memory is a symbol, which stands for whatever an
// event left behind, with the writes since then on top of it.
#pragma once

#include "prove/term.h"

// A field, or an array's element. Locations of different names never overlap.
typedef struct Location {
  const char *name;
  const Term *object, *index; // NULL terms where they play no part.
} Location;

const Term *heap_unknown(Terms *terms);
const Term *heap_store(Terms *terms, const Term *memory, Location location, const Term *value);

// The same for what a location held from the start, which is not forgotten with older writes.
const Term *heap_preset(Terms *terms, const Term *memory, Location location, const Term *value);

// Any memory that has the presets of this one, which must have no other writes.
const Term *heap_keep_presets(Terms *terms, const Term *memory);

// `memory` is a NULL term for a location that never changes.
const Term *heap_load(Terms *terms, const Term *memory, Location location, Sort sort,
                      Traits traits);

// The value that a write or a preset left there, or NULL.
const Term *heap_known(const Term *memory, Location location);

// For term_make().
const Term *heap_simplify(Terms *terms, Term shape);
