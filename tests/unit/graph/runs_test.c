#include "graph/runs.h"

#include "base/list.h"
#include "support/scratch.h"

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

static Bytes encode(Arena *arena, const uint32_t *numbers, size_t count) {
  Bitset set = {0};
  for (size_t i = 0; i < count; i++)
    bitset_add(arena, &set, numbers[i]);
  return runs_encode(&set, arena);
}

static void an_empty_set_has_no_bytes(void **state) {
  Scratch *scratch = *state;
  Bytes runs = encode(scratch->arena, NULL, 0);
  uint32_t number;
  assert_int_equal(runs.size, 0);
  assert_true(runs_check(runs, 0));
  assert_false(runs_next(&(RunCursor){.rest = runs}, &number));
}

static void neighbours_share_a_run(void **state) {
  Scratch *scratch = *state;
  const uint32_t numbers[] = {0, 1, 2, 5, 206};
  Bytes runs = encode(scratch->arena, numbers, COUNT_OF(numbers));
  assert_true(bytes_equal(runs, BYTES(0, 3, 2, 1, 0xc8, 0x01, 1)));
}

static void numbers_come_back_in_order(void **state) {
  Scratch *scratch = *state;
  const uint32_t numbers[] = {1, 62, 63, 64, 65, 127, 128, 16383, 16384, 3000000};
  RunCursor cursor = {.rest = encode(scratch->arena, numbers, COUNT_OF(numbers))};
  uint32_t number;
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    assert_true(runs_next(&cursor, &number));
    assert_int_equal(number, numbers[i]);
  }
  assert_false(runs_next(&cursor, &number));
}

static void a_set_filters_the_numbers(void **state) {
  Scratch *scratch = *state;
  Bitset all = {0}, wanted = {0};
  for (uint32_t number = 0; number < 1000; number++) {
    if (number % 200 < 150 && number % 71)
      bitset_add(scratch->arena, &all, number);
    if (number < 600 && (number % 97 == 0 || number % 192 >= 190))
      bitset_add(scratch->arena, &wanted, number);
  }
  RunCursor cursor = {.rest = runs_encode(&all, scratch->arena)};
  uint32_t found;
  BITSET_EACH (number, &wanted)
    if (bitset_has(&all, number)) {
      assert_true(runs_next_in(&cursor, &wanted, &found));
      assert_int_equal(found, number);
    }
  assert_false(runs_next_in(&cursor, &wanted, &found));
}

static void the_limit_is_exclusive(void **state) {
  (void)state;
  assert_true(runs_check(BYTES(2, 3), 5));
  assert_false(runs_check(BYTES(2, 3), 4));
}

static void damaged_runs_are_refused(void **state) {
  (void)state;
  assert_false(runs_check(BYTES(1), 100));                                  // No length.
  assert_false(runs_check(BYTES(1, 0x81), 100));                            // A varint cut short.
  assert_false(runs_check(BYTES(1, 0), 100));                               // An empty run.
  assert_false(runs_check(BYTES(0x80, 0x80, 0x80, 0x80, 0x80, 0, 1), 100)); // A varint too long.
  assert_false(runs_check(BYTES(0x80, 0x80, 0x80, 0x80, 0x10, 1), 100));    // A gap of 2^32.
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(an_empty_set_has_no_bytes),    SCRATCH_TEST(neighbours_share_a_run),
      SCRATCH_TEST(numbers_come_back_in_order),   cmocka_unit_test(the_limit_is_exclusive),
      cmocka_unit_test(damaged_runs_are_refused), SCRATCH_TEST(a_set_filters_the_numbers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
