// hashes.h: a fixed array of hashes, in which the place of one is found at once. It is a fraction
// of a Table's size, for those who keep the keys elsewhere or can bear a collision.
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef struct Hashes {
  const uint64_t *items;
  size_t count, mask;
  uint32_t *slots; // A place plus one, or zero.
} Hashes;

#define HASHES_NONE UINT32_MAX

Hashes hashes_new(const uint64_t *items, size_t count, Arena *arena); // Refers to `items`.
uint32_t hashes_find(const Hashes *hashes, uint64_t hash);            // The first, or HASHES_NONE.
