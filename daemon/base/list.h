// list.h: growing arrays in an arena. A zeroed list is empty; pushing may move the items.
#pragma once

#include <stdint.h>

#include "base/arena.h"

#define LIST(Type)                                                                                 \
  struct {                                                                                         \
    Type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

typedef LIST(const char *) TextList;
typedef LIST(uint32_t) IdList;

// Returns `items`, or a larger copy if all `*capacity` places are taken.
void *list_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

// `list` is a pointer, evaluated several times.
#define LIST_PUSH(arena, list, ...)                                                                \
  do {                                                                                             \
    (list)->items = list_grow(arena, (void *)(list)->items, (list)->count, &(list)->capacity,      \
                              sizeof(__typeof__(*(list)->items)));                                 \
    (list)->items[(list)->count] = (__VA_ARGS__);                                                  \
    (list)->count++;                                                                               \
  } while (0)

// Declares `item` as a pointer to each item in turn. The body must not push to the list.
#define LIST_EACH(item, list)                                                                      \
  for (__typeof__(*(list).items) *item = (list).items; item && item < (list).items + (list).count; \
       item++)

#define COUNT_OF(array) (sizeof(array) / sizeof(__typeof__((array)[0])))
