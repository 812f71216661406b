#include "model/program.h"

#include "base/text.h"
#include "support/scratch.h"

// C0 extends C1, and so on; the last extends `top`.
static Program *chain(Arena *arena, int length, const char *top, bool from_top) {
  Program *program = program_new(arena, ORIGIN_CLASS_FILE);
  for (int step = 0; step < length; step++) {
    int i = from_top ? length - 1 - step : step;
    ProgramEntry entry = {.name = text_format(arena, "C%d", i)};
    LIST_PUSH(arena, &entry.supertypes, i + 1 < length ? text_format(arena, "C%d", i + 1) : top);
    program_add(program, entry);
  }
  return program;
}

static void a_hierarchy_has_a_limit_in_any_order(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  Error err;
  for (int from_top = false; from_top <= true; from_top++) {
    assert_true(program_check_depth(chain(arena, HIERARCHY_LIMIT + 1, "Library", from_top), &err));
    assert_false(program_check_depth(chain(arena, HIERARCHY_LIMIT + 2, "Library", from_top), &err));
    assert_contains(err.message, "C0 has more than 1000 levels");
    assert_false(program_check_depth(chain(arena, 200000, "Library", from_top), &err));
  }
}

static void a_circle_counts_by_its_length(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  Error err;
  assert_true(program_check_depth(chain(arena, 3, "C0", false), &err));
  assert_false(program_check_depth(chain(arena, 2 * HIERARCHY_LIMIT, "C0", false), &err));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(a_hierarchy_has_a_limit_in_any_order),
      SCRATCH_TEST(a_circle_counts_by_its_length),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
