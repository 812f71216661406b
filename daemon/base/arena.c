#include "base/arena.h"

#include <sanitizer/asan_interface.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 4 << 10, LARGEST_BLOCK_SIZE = 1 << 20 };

typedef struct Block {
  struct Block *previous;
  max_align_t memory[];
} Block;

typedef struct Deferred {
  struct Deferred *previous;
  void (*release)(void *);
  void *resource;
} Deferred;

struct Arena {
  Block *blocks;
  Deferred *deferred;
  char *next;
  size_t left;
  size_t block_size;
  size_t size;
  atomic_size_t retainers;
};

static _Noreturn void out_of_memory(void) {
  (void)fputs("winnow: out of memory\n", stderr);
  abort();
}

static void *allocate(size_t size) {
  void *memory = calloc(1, size);
  if (!memory)
    out_of_memory();
  return memory;
}

static char *add_block(Arena *arena, size_t size) {
  Block *block = allocate(sizeof(Block) + size);
  block->previous = arena->blocks;
  arena->blocks = block;
  arena->size += size;
  ASAN_POISON_MEMORY_REGION(block->memory, size);
  return (char *)block->memory;
}

Arena *arena_new(void) {
  Arena *arena = allocate(sizeof(Arena));
  arena->block_size = FIRST_BLOCK_SIZE;
  return arena;
}

void arena_free(Arena *arena) {
  if (!arena || atomic_fetch_sub(&arena->retainers, 1) > 0)
    return;
  for (Deferred *deferred = arena->deferred; deferred; deferred = deferred->previous)
    deferred->release(deferred->resource);
  while (arena->blocks) {
    Block *previous = arena->blocks->previous;
    free(arena->blocks);
    arena->blocks = previous;
  }
  free(arena);
}

static void release_arena(void *arena) {
  arena_free(arena);
}

void arena_retain(Arena *holder, Arena *arena) {
  arena->retainers++;
  holder->size += arena->size;
  arena_defer(holder, release_arena, arena);
}

size_t arena_size(const Arena *arena) {
  return arena->size;
}

static char *take(Arena *arena, size_t size) {
  if (size > arena->left) {
    if (size > arena->block_size / 4)
      return add_block(arena, size);
    if (arena->block_size < LARGEST_BLOCK_SIZE)
      arena->block_size *= 2;
    arena->next = add_block(arena, arena->block_size);
    arena->left = arena->block_size;
  }
  char *memory = arena->next;
  arena->next += size;
  arena->left -= size;
  return memory;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2)
    out_of_memory();
  size_t alignment = alignof(max_align_t);
  char *memory = take(arena, total ? (total + alignment - 1) & ~(alignment - 1) : alignment);
  ASAN_UNPOISON_MEMORY_REGION(memory, total);
  return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_alloc(arena, 1, size);
  if (size)
    memcpy(copy, data, size);
  return copy;
}

void arena_defer(Arena *arena, void (*release)(void *), void *resource) {
  Deferred *deferred = ARENA_NEW(arena, Deferred);
  *deferred = (Deferred){arena->deferred, release, resource};
  arena->deferred = deferred;
}
