#include "base/list.h"

#include <string.h>

void *list_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
  if (count < *capacity)
    return items;
  *capacity = count < 4 ? 4 : count * 2;
  void *larger = arena_alloc(arena, *capacity, item_size);
  if (count)
    memcpy(larger, items, count * item_size);
  return larger;
}
