// bitset.h: sets of small numbers that grow in an arena. A zeroed one is empty.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct Bitset {
  uint64_t *words;
  size_t word_count;
} Bitset;

#define BITSET_END UINT32_MAX

bool bitset_add(Arena *arena, Bitset *set, uint32_t number); // Returns whether it is new.
bool bitset_has(const Bitset *set, uint32_t number);
void bitset_clear(Bitset *set);

// The least member that is at least `from`, or BITSET_END.
uint32_t bitset_next(const Bitset *set, uint32_t from);

// The same, among those that `others` lacks.
uint32_t bitset_next_beyond(const Bitset *set, const Bitset *others, uint32_t from);

#define BITSET_EACH(number, set)                                                                   \
  for (uint32_t number = bitset_next(set, 0); number != BITSET_END;                                \
       number = bitset_next(set, number + 1))
