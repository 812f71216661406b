// cache.h: values that are costly to work out, shared between threads. A value never changes once
// it is put, and may be forgotten at any time. Whether it is still true is for its reader to check.
#pragma once

#include "base/digest.h"

typedef struct Cache Cache;

// The least recently used values go when all take more than `size_limit` bytes, or three times the
// largest if that is more. So do those that nobody has wanted for half an hour.
// A cache with a `leader`, which may be NULL, has at least as much room as that has by now.
Cache *cache_new(size_t size_limit, const Cache *leader);
void cache_free(Cache *cache);

// A slot holds one value, of the type that its topic stands for. `place` may be empty.
Digest cache_slot(const char *topic, const char *place, Bytes subject);

// The value lasts as long as `holder`. NULL if there is none.
const void *cache_get(Cache *cache, Digest slot, Arena *holder);

// Replaces the slot's value with one that lies in `arena`. The caller still frees the arena, and
// allocates no more in it.
void cache_put(Cache *cache, Digest slot, const void *value, Arena *arena);
