// What changes_find() reads, where it points, and how it fails.
#include "base/text.h"
#include "change/cases.h"
#include "change/code_compare.h"
#include "support/javac.h"

static const char source[] = "package shop;\n"
                             "class Cart {\n"
                             "  int total(int n) {\n"
                             "    if (n > 0) {\n"
                             "      n++;\n"
                             "      n *= %s;\n"
                             "    }\n"
                             "    return n;\n"
                             "  }\n"
                             "  Runnable clear() { return () -> { total(%s); }; }\n"
                             "}\n"
                             "class Basket extends Cart {}\n"
                             "class Till { Cart cart; }\n";

static int compile(void **state) {
  if (scratch_set_up(state) != 0)
    return -1;
  Scratch *scratch = *state;
  scratch_write(scratch, "old/Cart.java", text_format(scratch->arena, source, "2", "1"));
  scratch_write(scratch, "new/Cart.java", text_format(scratch->arena, source, "n + 2", "2"));
  scratch_javac(scratch, "old", "old", "");
  scratch_javac(scratch, "new", "new", "");
  return 0;
}

static Program *load(Scratch *scratch, const char *version) {
  Arena *arena = scratch->arena;
  return cases_load(text_format(arena, "%s/%s", scratch->folder, version), "shop", arena);
}

static ChangeSet *find(Scratch *scratch) {
  ChangeSet *set;
  Error err;
  assert_true(changes_find(load(scratch, "old"), load(scratch, "new"), scratch->arena, &set, &err));
  return set;
}

static void a_change_points_at_the_edit_and_not_at_a_jump_over_it(void **state) {
  ChangeSet *set = find(*state);
  assert_int_equal(set->changes.count, 2);
  const Change *change = set->changes.items[0];
  assert_string_equal(change->subject, "shop.Cart.total(int)");
  assert_string_equal(change->file, "shop/Cart.java");
  assert_string_equal(change->cause, "the code differs");
  assert_int_equal(change->line, 6);
  assert_int_equal(set->changes.items[1]->line, 10);
}

static bool was_read(const Program *program, const char *name) {
  size_t place =
      (size_t)(table_find(&program->entries, bytes_of_text(name)) - program->entries.entries.items);
  const Class **class = SPARSE_FIND(&program->classes, const Class *, (uint32_t)place);
  return class && *class;
}

static void edited_code_reads_no_other_class(void **state) {
  ChangeSet *set = find(*state);
  assert_true(was_read(set->before, "shop/Cart"));
  assert_false(was_read(set->before, "shop/Basket"));
  assert_false(was_read(set->after, "shop/Till"));
  assert_int_equal(set->before->subtypes.entries.count, 0);
}

// javac lets no class outside Outer name its local classes, so User is compiled against a stand-in.
static void a_renumbered_name_is_followed_out_of_its_family(void **state) {
  Scratch *scratch = *state;
  static const char outer[] =
      "package shop; class Outer { static void f() { { class L { int %s; } } class L { int %s; } } }";
  scratch_write(scratch, "first/Outer.java", text_format(scratch->arena, outer, "a", "b"));
  scratch_write(scratch, "second/Outer.java", text_format(scratch->arena, outer, "b", "a"));
  scratch_write(scratch, "user/User.java",
                "package shop; class Outer$1L {}"
                "class User { boolean f(Object o) { return o instanceof Outer$1L[]; } }");
  scratch_javac(scratch, "first", "first", "");
  scratch_javac(scratch, "second", "second", "");
  scratch_javac(scratch, "user", "user", "");
  scratch_run(scratch, "cp user/shop/User.class first/shop; cp user/shop/User.class second/shop");
  ChangeSet *set;
  Error err;
  assert_true(
      changes_find(load(scratch, "first"), load(scratch, "second"), scratch->arena, &set, &err));
  assert_contains(changes_as_text(set, scratch->arena), "CM shop.User.f(Object)\n");
}

static void an_unknown_attribute_of_code_is_a_difference(void **state) {
  const Pairing *pairing = find(*state)->pairing;
  Instruction instruction = {.opcode = OP_RETURN};
  Code old = {.instructions = {&instruction, 1, 1}};
  Code new = old;
  assert_false(code_compare(pairing, &old, &new).differs);
  new.unknown_attributes = 1;
  assert_true(code_compare(pairing, &old, &new).differs);
}

static bool fail_to_read(Program *program, const ProgramEntry *entry, const Class **out,
                         Error *err) {
  (void)program, (void)out;
  return error_set(err, ERROR_BAD_INPUT, "cannot read '%s.class': truncated", entry->name);
}

static void an_unreadable_class_is_an_error_and_not_a_deletion(void **state) {
  Scratch *scratch = *state;
  for (int broken = 0; broken < 2; broken++) {
    Program *programs[] = {load(scratch, "old"), load(scratch, "new")};
    programs[broken]->read = fail_to_read;
    ChangeSet *set;
    Error err;
    assert_false(changes_find(programs[0], programs[1], scratch->arena, &set, &err));
    assert_contains(err.message, "shop/Cart.class");
  }
}

static void classes_are_not_compared_with_sources(void **state) {
  Scratch *scratch = *state;
  ChangeSet *set;
  Error err;
  assert_false(changes_find(load(scratch, "old"), program_new(scratch->arena, ORIGIN_SOURCE),
                            scratch->arena, &set, &err));
  assert_int_equal(err.kind, ERROR_BAD_INPUT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_change_points_at_the_edit_and_not_at_a_jump_over_it),
      cmocka_unit_test(edited_code_reads_no_other_class),
      cmocka_unit_test(a_renumbered_name_is_followed_out_of_its_family),
      cmocka_unit_test(an_unknown_attribute_of_code_is_a_difference),
      cmocka_unit_test(an_unreadable_class_is_an_error_and_not_a_deletion),
      cmocka_unit_test(classes_are_not_compared_with_sources),
  };
  return cmocka_run_group_tests(tests, compile, scratch_tear_down);
}
