#include "select/suite/files_memo.h"

#include <pthread.h>
#include <string.h>

#include "base/table.h"

enum { ENTRY_OVERHEAD = 128 };

typedef struct Generation {
  Arena *arena;
  Table entries; // Key to Bytes.
  size_t size;
} Generation;

// When the young generation is full it becomes the old one. A hit there moves the entry back.
struct Memo {
  Arena *arena;
  pthread_mutex_t lock;
  Generation young, old;
  size_t generation_limit;
};

Memo *memo_new(size_t size_limit) {
  Arena *arena = arena_new();
  Memo *memo = ARENA_NEW(arena, Memo);
  *memo = (Memo){.arena = arena, .young.arena = arena_new(), .generation_limit = size_limit / 2};
  pthread_mutex_init(&memo->lock, NULL);
  return memo;
}

void memo_free(Memo *memo) {
  pthread_mutex_destroy(&memo->lock);
  arena_free(memo->young.arena);
  arena_free(memo->old.arena);
  arena_free(memo->arena);
}

// `value` may lie in the old generation.
static const Bytes *add(Memo *memo, Bytes key, Bytes value) {
  Generation *young = &memo->young;
  Bytes copy = bytes_copy(young->arena, value.data, value.size);
  Bytes *stored = arena_copy(young->arena, &copy, sizeof copy);
  table_enter(young->arena, &young->entries, key)->value = stored;
  young->size += key.size + value.size + ENTRY_OVERHEAD;
  if (young->size > memo->generation_limit) {
    arena_free(memo->old.arena);
    memo->old = *young;
    *young = (Generation){.arena = arena_new()};
  }
  return stored;
}

static const Bytes *find(Memo *memo, Bytes key) {
  const TableEntry *entry = table_find(&memo->young.entries, key);
  if (entry)
    return entry->value;
  entry = table_find(&memo->old.entries, key);
  return entry ? add(memo, key, *(const Bytes *)entry->value) : NULL;
}

Bytes memo_get(Memo *memo, Bytes key, Arena *arena) {
  pthread_mutex_lock(&memo->lock);
  const Bytes *value = find(memo, key);
  Bytes copy = value ? bytes_copy(arena, value->data, value->size) : (Bytes){0};
  pthread_mutex_unlock(&memo->lock);
  return copy;
}

bool memo_get_fixed(Memo *memo, Bytes key, void *out, size_t size) {
  pthread_mutex_lock(&memo->lock);
  const Bytes *value = find(memo, key);
  bool hit = value && value->size == size;
  if (hit)
    memcpy(out, value->data, size);
  pthread_mutex_unlock(&memo->lock);
  return hit;
}

void memo_put(Memo *memo, Bytes key, Bytes value) {
  pthread_mutex_lock(&memo->lock);
  add(memo, key, value);
  pthread_mutex_unlock(&memo->lock);
}
