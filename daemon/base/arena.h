// arena.h: memory that is freed all at once. Allocation aborts when memory runs out, so callers do
// not check it. An arena is used by one thread at a time.
#pragma once

#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena); // Accepts NULL. The memory lasts while another arena retains it.

// Keeps `arena` until `holder` is freed. Any threads may retain and free one that no longer grows.
void arena_retain(Arena *holder, Arena *arena);

size_t arena_size(const Arena *arena); // In bytes, with those that it retains.

// Returns zeroed memory for `count` items, aligned for any type; never NULL.
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));

// Calls `release(resource)` when the arena is freed, latest first, while its memory is still valid.
void arena_defer(Arena *arena, void (*release)(void *), void *resource);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
