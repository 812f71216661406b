#include "source/syntax.h"

#include "base/text.h"
#include "support/scratch.h"

static bool parse(Scratch *scratch, const char *code, const Node **root, Error *err) {
  SourceText text = source_decode(bytes_of_text(code), scratch->arena);
  return syntax_parse("A.java", &text, scratch->arena, root, err);
}

static const Node *assert_parses(Scratch *scratch, const char *code) {
  const Node *root = NULL;
  Error err;
  if (!parse(scratch, code, &root, &err))
    fail_msg("%s in: %.200s", err.message, code);
  return root;
}

static void assert_rejected(Scratch *scratch, const char *code, const char *message) {
  const Node *root;
  Error err;
  if (parse(scratch, code, &root, &err))
    fail_msg("parsed: %.200s", code);
  assert_contains(err.message, message);
}

static void nodes_have_their_text_and_true_lines(void **state) {
  Scratch *scratch = *state;
  const Node *root = assert_parses(scratch, "class A { // \\u000a int hidden;\r /**/ int € = 1; }");
  const Node *body = node_field(node_child(root, "class_declaration"), "body");
  const Node *hidden = node_child(body, "field_declaration"), *second = node_end(hidden);
  assert_string_equal(node_text(hidden, scratch->arena), "int hidden;");
  assert_int_equal(hidden->line, 1);
  assert_string_equal(node_text(second, scratch->arena), "int € = 1;");
  assert_int_equal(second->line, 2);
  assert_ptr_equal(node_parent(second), body);
  assert_ptr_equal(node_end(body), node_end(root));
}

static void modern_java_parses(void **state) {
  Scratch *scratch = *state;
  static const char *const members[] = {
      "A(int x) { if (x < 0) throw new Error(); int y = x; super(y); }",
      "A() { int y = 1; this(y); }",
      "A(B b) { b.check(); b.super(); }",
      "boolean f(Object o) { return o instanceof a.B.C(int x, a.D<T>(var y), _); }",
      "boolean f(Object o) { return o instanceof P(final int x, @A String[] y) && x > 0; }",
      "int f(S s) { return switch (s) { case S.A(int x) when x > 0 -> 1; default -> 2; }; }",
      "int f(S s) { return switch (s) { case A _, B _, S.C(_) -> 1; case null, default -> 2; }; }",
      "void f(S s) { switch (s) { case final A a: break; case (1), (2): case X.Y, Z: } }",
      "void f() { int _ = 1; try (var _ = g()) {} catch (E _) {} h(_ -> 1, (_, _) -> 2); }",
      "void f(String @A(\"x\") ... rest) { record.open(module.yield); open: for (;;) {} }",
      "long a = 0x1__F, b = 0_7, c = 1__0L; char d = '\\u0000', e = '\\ud800', f = '\\'';",
      "String s = \"\"\"\n  /* \"\" \\\"\"\" \"\\\n  \\\\\"\"\";",
  };
  for (size_t i = 0; i < COUNT_OF(members); i++)
    assert_parses(scratch, text_format(scratch->arena, "class A { %s }", members[i]));
  assert_parses(scratch, "import module java.base; import module.A; void main() {}");
  assert_parses(scratch, "");
}

static void errors_name_file_line_and_cause(void **state) {
  Scratch *scratch = *state;
  assert_rejected(scratch, "class A {\n int x\n}", "A.java:2: syntax error: missing ';'");
  assert_rejected(scratch, "class A {\n void f() {\n}",
                  "A.java:1: syntax error: '{' is not closed");
  assert_rejected(scratch, "class A {\n int x = f(1;\n}", "A.java:2: syntax error: '(' is not");
  assert_rejected(scratch, "class A {}\n}", "A.java:2: syntax error: unexpected '}'");
  assert_rejected(scratch, "class A {\n String s = \"a;\n}", "A.java:2: syntax error: literal is");
  assert_rejected(scratch, "class A {}\n\n/* a", "A.java:3: syntax error: comment is not closed");
  assert_rejected(scratch, "class A {\n void f() { int x = * 2; }\n}", "A.java:2: syntax error");
  assert_rejected(scratch, "class A {\n<<<<<<< HEAD\n int x;\n}", "A.java:2: syntax error");
  assert_rejected(scratch, "class A {\n\x01}",
                  "A.java:2: syntax error: unexpected character U+0001");
  assert_rejected(scratch, "import module;;\nf();",
                  "A.java:2: syntax error: expected a declaration");
  assert_rejected(scratch, "class A { A() { f(); super(1 2); } }", "A.java:1: syntax error");
  assert_rejected(scratch, "class A { boolean b = o instanceof a.B(int x y); }", "A.java:1:");
}

static const char *repeated(Scratch *scratch, const char *text, int count) {
  Buffer out = {.arena = scratch->arena};
  while (count--)
    buffer_format(&out, "%s", text);
  return buffer_text(&out);
}

static void brackets_have_a_limit(void **state) {
  Scratch *scratch = *state;
  assert_rejected(
      scratch,
      text_format(scratch->arena, "class A { int x = %s1%s; }",
                  repeated(scratch, "(", SYNTAX_NESTING_LIMIT),
                  repeated(scratch, ")", SYNTAX_NESTING_LIMIT)),
      "A.java:1: syntax error: brackets are nested too deeply: the limit is 5000 levels");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(nodes_have_their_text_and_true_lines),
      SCRATCH_TEST(modern_java_parses),
      SCRATCH_TEST(errors_name_file_line_and_cause),
      SCRATCH_TEST(brackets_have_a_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
