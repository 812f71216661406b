// runs.h: a set of facts as a span holds it: pairs of varints, how many numbers are left out and
// how many follow. Facts are numbered as they first happen, so most sets are few long runs.
#pragma once

#include "base/bitset.h"
#include "base/bytes.h"

Bytes runs_encode(const Bitset *set, Arena *arena);

// Whether the encoding is whole, and every number is below `limit`.
bool runs_check(Bytes runs, size_t limit);

typedef struct RunCursor {
  Bytes rest;
  uint64_t next, end;
} RunCursor;

// Gives the numbers of checked runs in order. Start with `(RunCursor){.rest = runs}`.
bool runs_next(RunCursor *cursor, uint32_t *out);

// The same for only those numbers that `set` has.
bool runs_next_in(RunCursor *cursor, const Bitset *set, uint32_t *out);
