// sparse.h: an array in an arena of which few items are used. A zeroed one is empty.
#pragma once

#include <stdint.h>

#include "base/arena.h"

enum { SPARSE_PAGE_ITEMS = 32 };

typedef struct Sparse {
  char **pages;
  size_t page_count;
} Sparse;

// Items start as zeroes, and never move. All of one array have the same size.
void *sparse_at(Arena *arena, Sparse *array, uint32_t index, size_t size);

// NULL, or zeroes, for an item that has not been used.
void *sparse_find(const Sparse *array, uint32_t index, size_t size);

#define SPARSE_AT(arena, array, Type, index) ((Type *)sparse_at(arena, array, index, sizeof(Type)))
#define SPARSE_FIND(array, Type, index) ((Type *)sparse_find(array, index, sizeof(Type)))

// For an item that has been used. `array` and `index` are evaluated twice.
#define SPARSE_ITEM(array, Type, index)                                                            \
  ((Type *)(array)->pages[(index) / SPARSE_PAGE_ITEMS] + (index) % SPARSE_PAGE_ITEMS)
