#include "base/table.h"
#include "base/text.h"
#include "support/scratch.h"

static void keeps_entries_in_order_through_growth(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  Table table = {0};
  for (int i = 0; i < 1000; i++)
    assert_true(table_add(arena, &table, text_format(arena, "key%d", i)));
  assert_false(table_add(arena, &table, "key500"));
  assert_int_equal(table_number(arena, &table, bytes_of_text("key77")), 77);
  assert_string_equal(table_key(&table, 999), "key999");
  assert_false(table_has(&table, "key1000"));
}

static void tells_a_null_value_from_a_missing_key(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  Table table = {0};
  assert_null(table_get(&table, ""));
  table_put(arena, &table, "", NULL);
  assert_true(table_has(&table, ""));
  table_put(arena, &table, "", "value");
  assert_string_equal(table_get(&table, ""), "value");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(keeps_entries_in_order_through_growth),
      SCRATCH_TEST(tells_a_null_value_from_a_missing_key),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
