#include "base/cache.h"

#include "base/parallel.h"
#include "support/scratch.h"

enum { VALUE_SIZE = 100 << 10, ROOM = 10 };

static Digest slot_of(size_t number) {
  return cache_slot("test", "", (Bytes){(const uint8_t *)&number, sizeof number});
}

static void put(Cache *cache, size_t slot, size_t number, size_t size) {
  Arena *arena = arena_new();
  size_t *value = arena_alloc(arena, 1, size);
  *value = number;
  cache_put(cache, slot_of(slot), value, arena);
  arena_free(arena);
}

static bool has(Cache *cache, size_t slot) {
  Arena *holder = arena_new();
  bool found = cache_get(cache, slot_of(slot), holder) != NULL;
  arena_free(holder);
  return found;
}

static void the_least_recently_used_go_first(void **state) {
  (void)state;
  Cache *cache = cache_new(ROOM * VALUE_SIZE, NULL);
  size_t kept = 0;
  for (size_t i = 0; i < 100; i++) {
    put(cache, i, i, VALUE_SIZE);
    assert_true(has(cache, 0));
  }
  for (size_t i = 0; i < 100; i++)
    kept += has(cache, i);
  assert_in_range(kept, ROOM - 2, ROOM);
  assert_true(has(cache, 99));
  assert_false(has(cache, 1));
  cache_free(cache);
}

static void a_value_over_the_limit_leaves_room_for_others(void **state) {
  (void)state;
  Cache *cache = cache_new(ROOM * VALUE_SIZE, NULL);
  put(cache, 0, 0, 2 * ROOM * VALUE_SIZE);
  put(cache, 1, 1, VALUE_SIZE);
  assert_true(has(cache, 0) && has(cache, 1));
  cache_free(cache);
}

static void a_cache_has_the_room_of_its_leader(void **state) {
  (void)state;
  Cache *leader = cache_new(ROOM * VALUE_SIZE, NULL), *cache = cache_new(ROOM * VALUE_SIZE, leader);
  put(leader, 0, 0, 2 * ROOM * VALUE_SIZE);
  for (size_t i = 0; i < 10 * ROOM; i++)
    put(cache, i, i, VALUE_SIZE);
  assert_true(has(cache, 5 * ROOM));
  assert_false(has(cache, 3 * ROOM));
  cache_free(cache);
  cache_free(leader);
}

static void a_value_lasts_as_long_as_its_holder(void **state) {
  Scratch *scratch = *state;
  Cache *cache = cache_new(ROOM * VALUE_SIZE, NULL);
  put(cache, 0, 7, VALUE_SIZE);
  const size_t *old = cache_get(cache, slot_of(0), scratch->arena);
  put(cache, 0, 8, VALUE_SIZE);
  const size_t *new = cache_get(cache, slot_of(0), scratch->arena);
  cache_free(cache);
  assert_int_equal(*old, 7);
  assert_int_equal(*new, 8);
}

typedef struct Crowd {
  Cache *cache;
  size_t seen[2000];
} Crowd;

static void put_and_get(void *context, size_t first, size_t end) {
  Crowd *crowd = context;
  for (size_t i = first; i < end; i++) {
    Arena *holder = arena_new();
    put(crowd->cache, i % 17, i % 17, VALUE_SIZE);
    const size_t *value = cache_get(crowd->cache, slot_of(i % 17), holder);
    crowd->seen[i] = 1 + (value ? *value : i % 17);
    arena_free(holder);
  }
}

static void threads_get_what_was_put(void **state) {
  (void)state;
  Crowd crowd = {.cache = cache_new(ROOM * VALUE_SIZE, NULL)};
  parallel_for(2000, 3, put_and_get, &crowd);
  for (size_t i = 0; i < 2000; i++)
    assert_int_equal(crowd.seen[i], 1 + i % 17);
  cache_free(crowd.cache);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_least_recently_used_go_first),
      cmocka_unit_test(a_value_over_the_limit_leaves_room_for_others),
      cmocka_unit_test(a_cache_has_the_room_of_its_leader),
      SCRATCH_TEST(a_value_lasts_as_long_as_its_holder),
      cmocka_unit_test(threads_get_what_was_put),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
