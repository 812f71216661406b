#include "base/sparse.h"

#include <string.h>

void *sparse_find(const Sparse *array, uint32_t index, size_t size) {
  char *page = index / SPARSE_PAGE_ITEMS < array->page_count
                   ? array->pages[index / SPARSE_PAGE_ITEMS]
                   : NULL;
  return page ? page + index % SPARSE_PAGE_ITEMS * size : NULL;
}

void *sparse_at(Arena *arena, Sparse *array, uint32_t index, size_t size) {
  size_t page = index / SPARSE_PAGE_ITEMS;
  if (page >= array->page_count) {
    char **pages = ARENA_ARRAY(arena, char *, 2 * page + 1);
    if (array->page_count)
      memcpy((void *)pages, (void *)array->pages, array->page_count * sizeof(char *));
    *array = (Sparse){pages, 2 * page + 1};
  }
  if (!array->pages[page])
    array->pages[page] = arena_alloc(arena, SPARSE_PAGE_ITEMS, size);
  return array->pages[page] + index % SPARSE_PAGE_ITEMS * size;
}
