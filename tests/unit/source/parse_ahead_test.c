#include "source/parse_ahead.h"

#include "base/text.h"
#include "source/pieces.h"
#include "support/scratch.h"

#define MEMBERS                                                                                    \
  "  @Tag({1, 2}) int[] sizes = {1, 2}, more;\n"                                                   \
  "  Runnable task = new Runnable() { public void run() {} };\n"                                   \
  "  String text() { /* a\n comment */ return \"\"\"\n    two\n    lines\"\"\".trim(); }\n"        \
  "  static { Object kind = A.class; }\n"                                                          \
  "  enum Way { UP(1) { int sign() { return 1; } }, DOWN(2); int step; Way(int step) {} }\n"       \
  "  record Spot<T>(T x) { Spot { check(x); } }\n"                                                 \
  "  @interface Tag { int[] value() default {0}; }\n"

static void assert_same_tree(const Node *tree, const Node *expected) {
  assert_non_null(tree);
  for (uint32_t i = 0; i <= expected->descendants; i++) {
    assert_string_equal(tree[i].kind, expected[i].kind);
    assert_true(text_equal(tree[i].field, expected[i].field));
    assert_ptr_equal(tree[i].start, expected[i].start);
    assert_int_equal(tree[i].size, expected[i].size);
    assert_int_equal(tree[i].line, expected[i].line);
    assert_int_equal(tree[i].descendants, expected[i].descendants);
    assert_int_equal(tree[i].to_parent, expected[i].to_parent);
  }
}

// Returns how many of the two parse.
static int assert_parsed_as_if_alone(Arena *arena, const char *old, const char *new) {
  Table seen = {0};
  const SourceFile *files[] = {source_file_new("A.java", bytes_of_text(old), &seen, arena),
                               source_file_new("A.java", bytes_of_text(new), &seen, arena)};
  sources_parse_ahead((SourceFileList){&files[0], 1, 1}, (SourceFileList){&files[1], 1, 1}, arena);
  int count = 0;
  for (int side = 0; side < 2; side++) {
    SourceText alone = files[side]->text;
    alone.tree = NULL;
    const Node *expected;
    Error err;
    if (syntax_parse("A.java", &alone, arena, &expected, &err))
      assert_same_tree(files[side]->text.tree, expected);
    else
      assert_null(files[side]->text.tree);
    count += files[side]->text.tree != NULL;
  }
  return count;
}

static void pieces_are_imports_and_members(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  SourceText text = source_decode(bytes_of_text("import a.B;\nclass A {\n" MEMBERS "}"), arena);
  const Node *root = syntax_parse_around(&text, (ExtentList){0}, arena);
  ExtentList pieces = pieces_find(&text, arena);
  Buffer kinds = {.arena = arena};
  LIST_EACH (piece, pieces) {
    const Node *node = pieces_node(root, text.data + piece->start, piece->end - piece->start);
    buffer_format(&kinds, "%.5s ", node ? node->kind : "none");
  }
  assert_string_equal(buffer_text(&kinds),
                      "impor field field metho stati field const compa annot ");
}

static void shared_members_get_their_own_places(void **state) {
  assert_int_equal(assert_parsed_as_if_alone(((Scratch *)*state)->arena,
                                             "import a.B;\nclass A {\n" MEMBERS "}",
                                             "// Now with a heading.\n\nimport a.B;\n"
                                             "class A {\n  int added;\n  class In {" MEMBERS "}}"),
                   2);
}

static void the_same_text_may_be_another_kind_of_member(void **state) {
  assert_int_equal(assert_parsed_as_if_alone(((Scratch *)*state)->arena,
                                             "class A { int one = 1; int two = 2; int f(); }",
                                             "@interface A { int one = 1; int two = 2; int f(); }"),
                   2);
}

static void a_fault_stays_in_its_file(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  const char *sound = "class A {\n" MEMBERS "}", *faulty = "class A {\n" MEMBERS "int x = ; }";
  assert_int_equal(assert_parsed_as_if_alone(arena, sound, faulty), 1);
  assert_int_equal(assert_parsed_as_if_alone(arena, faulty, sound), 1);
  assert_int_equal(assert_parsed_as_if_alone(arena, "class A { void f() { int = ; } }",
                                             "class B { void f() { int = ; } }"),
                   0);
}

static void escaped_line_ends_are_not_copied(void **state) {
  assert_int_equal(
      assert_parsed_as_if_alone(((Scratch *)*state)->arena,
                                "class A { void f() {\n} int g() {\nreturn 1; } }",
                                "class A { void f() {\\u000a} int g() {\\u000areturn 1; }}"),
      2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(pieces_are_imports_and_members),
      SCRATCH_TEST(shared_members_get_their_own_places),
      SCRATCH_TEST(the_same_text_may_be_another_kind_of_member),
      SCRATCH_TEST(a_fault_stays_in_its_file),
      SCRATCH_TEST(escaped_line_ends_are_not_copied),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
