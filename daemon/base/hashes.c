#include "base/hashes.h"

static uint32_t *find_slot(const Hashes *hashes, uint64_t hash) {
  size_t i = hash & hashes->mask;
  while (hashes->slots[i] && hashes->items[hashes->slots[i] - 1] != hash)
    i = (i + 1) & hashes->mask;
  return &hashes->slots[i];
}

Hashes hashes_new(const uint64_t *items, size_t count, Arena *arena) {
  size_t slot_count = 2;
  while (slot_count < 2 * count)
    slot_count *= 2;
  Hashes hashes = {items, count, slot_count - 1, ARENA_ARRAY(arena, uint32_t, slot_count)};
  for (size_t i = count; i-- > 0;)
    *find_slot(&hashes, items[i]) = (uint32_t)i + 1;
  return hashes;
}

uint32_t hashes_find(const Hashes *hashes, uint64_t hash) {
  return *find_slot(hashes, hash) - 1;
}
