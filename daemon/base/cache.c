#include "base/cache.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/queue.h>

#include "base/clock.h"

enum { BUCKET_COUNT = 1 << 12, ROOM_FOR_LARGEST = 3 };
static const int64_t IDLE_MICROS = INT64_C(30) * 60 * 1000 * 1000;

typedef struct Item {
  Arena *own;   // Holds the item, and retains the value's.
  Arena *arena; // The value's.
  Digest slot;
  const void *value;
  int64_t used_micros;
  struct Item *next; // In its bucket, or among the discarded.
  TAILQ_ENTRY(Item) link;
} Item;

struct Cache {
  Arena *arena;
  pthread_mutex_t lock;
  size_t size, size_limit;
  atomic_size_t room; // As of the last put.
  const Cache *leader;
  TAILQ_HEAD(, Item) by_use; // The least recent first.
  Item *buckets[BUCKET_COUNT];
};

Cache *cache_new(size_t size_limit, const Cache *leader) {
  Arena *arena = arena_new();
  Cache *cache = ARENA_NEW(arena, Cache);
  cache->arena = arena;
  cache->size_limit = size_limit;
  cache->leader = leader;
  pthread_mutex_init(&cache->lock, NULL);
  TAILQ_INIT(&cache->by_use);
  return cache;
}

static void free_items(Item *item) {
  while (item) {
    Item *next = item->next;
    arena_free(item->own);
    item = next;
  }
}

void cache_free(Cache *cache) {
  for (size_t i = 0; i < BUCKET_COUNT; i++)
    free_items(cache->buckets[i]);
  pthread_mutex_destroy(&cache->lock);
  arena_free(cache->arena);
}

Digest cache_slot(const char *topic, const char *place, Bytes subject) {
  Digester *digester = digester_new();
  digester_add(digester, (Bytes){(const uint8_t *)topic, strlen(topic) + 1});
  digester_add(digester, (Bytes){(const uint8_t *)place, strlen(place) + 1});
  digester_add(digester, subject);
  return digester_finish(digester);
}

// The pointer to the slot's item, or the NULL that ends its bucket.
static Item **find(Cache *cache, Digest slot) {
  Item **link = &cache->buckets[(slot.bytes[0] << 8 | slot.bytes[1]) % BUCKET_COUNT];
  while (*link && !digest_equal((*link)->slot, slot))
    link = &(*link)->next;
  return link;
}

const void *cache_get(Cache *cache, Digest slot, Arena *holder) {
  pthread_mutex_lock(&cache->lock);
  Item *item = *find(cache, slot);
  const void *value = item ? item->value : NULL;
  if (item) {
    arena_retain(holder, item->arena);
    item->used_micros = clock_micros();
    TAILQ_REMOVE(&cache->by_use, item, link);
    TAILQ_INSERT_TAIL(&cache->by_use, item, link);
  }
  pthread_mutex_unlock(&cache->lock);
  return value;
}

static void discard(Cache *cache, Digest slot, Item **discarded) {
  Item **link = find(cache, slot), *item = *link;
  if (!item)
    return;
  *link = item->next;
  TAILQ_REMOVE(&cache->by_use, item, link);
  cache->size -= arena_size(item->own);
  item->next = *discarded;
  *discarded = item;
}

static size_t room(const Cache *cache) {
  size_t led = cache->leader ? cache->leader->room : 0;
  size_t most = led > cache->size_limit ? led : cache->size_limit;
  if (cache->size <= most)
    return most;
  for (const Item *item = TAILQ_FIRST(&cache->by_use); item; item = TAILQ_NEXT(item, link))
    if (most < ROOM_FOR_LARGEST * arena_size(item->own))
      most = ROOM_FOR_LARGEST * arena_size(item->own);
  return most;
}

void cache_put(Cache *cache, Digest slot, const void *value, Arena *arena) {
  Arena *own = arena_new();
  Item *item = ARENA_NEW(own, Item), *discarded = NULL;
  int64_t now = clock_micros();
  *item = (Item){own, arena, slot, value, .used_micros = now};
  arena_retain(own, arena);
  pthread_mutex_lock(&cache->lock);
  discard(cache, slot, &discarded);
  *find(cache, slot) = item;
  TAILQ_INSERT_TAIL(&cache->by_use, item, link);
  cache->size += arena_size(own);
  size_t most = room(cache);
  cache->room = most;
  for (const Item *oldest; (oldest = TAILQ_FIRST(&cache->by_use)) != item &&
                           (cache->size > most || oldest->used_micros < now - IDLE_MICROS);)
    discard(cache, oldest->slot, &discarded);
  pthread_mutex_unlock(&cache->lock);
  free_items(discarded);
}
