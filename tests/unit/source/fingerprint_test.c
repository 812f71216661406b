// Which edits alter the outline of the member `f` of class A, and which do not.
#include "base/text.h"
#include "versions.h"

typedef struct Edit {
  const char *before, *after;
  const char *differences; // Such as "body names ".
} Edit;

static const char *differences(const Member *old, const Member *new, Arena *arena) {
  static const char *const aspects[] = {"annotations", "hidden", "signature", "names", "unknown"};
  Buffer out = {.arena = arena};
  if (!text_equal(old->descriptor, new->descriptor))
    buffer_format(&out, "descriptor ");
  if (old->body != new->body)
    buffer_format(&out, "body ");
  for (size_t i = 0; i < HASHED_ASPECT_COUNT; i++)
    if (old->declaration.hashes[i] != new->declaration.hashes[i])
      buffer_format(&out, "%s ", aspects[i]);
  return buffer_text(&out);
}

// Each side is put in place of the `#` in `frame`.
static void check(Scratch *scratch, const char *frame, const char *member, const Edit *edits,
                  size_t count) {
  Arena *arena = scratch->arena;
  for (const Edit *edit = edits; edit < edits + count; edit++) {
    Versions versions = versions_load(scratch, text_replace(arena, frame, "#", edit->before),
                                      text_replace(arena, frame, "#", edit->after));
    const char *found =
        differences(member_named(program_class(versions.before, "A"), member),
                    member_named(program_class(versions.after, "A"), member), arena);
    if (!text_equal(found, edit->differences))
      fail_msg("\"%s\" for: %s -> %s", found, edit->before, edit->after);
    if (*found)
      assert_false(digest_equal(program_entry(versions.before, "A")->digest,
                                program_entry(versions.after, "A")->digest));
  }
}

static void only_tokens_count(void **state) {
  static const Edit edits[] = {
      {"g(a,b);", "\tg ( a , /* c */ b ) ; // d\r", ""},
      {"L<L<T>> x;", "L<L<T> > x;", ""},
      {"g(\"\xe9\");", "\\u0067(\"\\u00e9\");", ""},
      {"g(a++ + b);", "g(a + ++b);", "body "},
      {"g(\"a b\");", "g(\"a  b\");", "body "},
      {"g(\"/*a*/\");", "g(\"/*b*/\");", "body "},
      {"// a();\n", "// \\u000a a();\n", "body "},
      {"g(new B() { int h() { return 1; } });", "g(new B() { int h() { return 2; } });", "body "},
      {"g(o instanceof p.R(int x));", "g(o instanceof q.R(int x));", "body "},
      {"switch (o) { case B _, C _ -> g(); }", "switch (o) { case B _, D _ -> g(); }", "body "},
  };
  check(*state, "class A { void f() { # } }", "f", edits, COUNT_OF(edits));
}

static void incidental_space_in_a_text_block_does_not_count(void **state) {
  static const Edit edits[] = {
      {"\n  a\n   b\n\n  ", " \r\n\t\t\ta  \r\n\t\t\t b\r\n \r\n\t\t\t", ""},
      {"\n  a\n  b", "\n  a\n   b", "body "},
      {"\n  a\n  ", "\n  a\n ", "body "},
      {"\n  a\n  ", "\n  a", "body "},
      {"\n  a b", "\n  a  b", "body "},
  };
  check(*state, "class A { String f = \"\"\"#\"\"\"; }", "f", edits, COUNT_OF(edits));
}

static void qualifying_a_name_is_no_change(void **state) {
  static const Edit edits[] = {
      {"List<Map.Entry> l;", "java.util.List<java.util.Map.Entry> l;", ""},
      {"g(max(1, 2), PI);", "g(Math.max(1, 2), java.lang.Math.PI);", ""},
      {"x = Y; h();", "this.x = A.Y; this.h();", ""},
      {"g(List::of, In.class);", "g(java.util.List::of, A.In.class);", ""},
      {"g(o instanceof In(int i));", "g(o instanceof A.In(int i));", ""},
      {"{ int x; } x = 1;", "{ int x; } this.x = 1;", ""},
      {"int x; x = 1;", "int x; this.x = 1;", "body "},
      {"g(x -> x);", "g(x -> this.x);", "body "},
      {"int PI; g(PI);", "int PI; g(Math.PI);", "body "},
      {"new B() { { g(Y); } int Y; };", "new B() { { g(A.Y); } int Y; };", "body "},
      {"new B() { { g(PI); } };", "new B() { { g(Math.PI); } };", "body "},
      {"new B() { { max(1, 2); } };", "new B() { { Math.max(1, 2); } };", ""},
      {"class List {} List l;", "class List {} java.util.List l;", "body "},
  };
  check(*state,
        "import java.util.*; import static java.lang.Math.*; class B { int PI; }"
        "class A { int x; static int Y; record In(int i) {} void h() {} void f() { # } }",
        "f", edits, COUNT_OF(edits));
}

static void imports_count_by_what_they_bind(void **state) {
  static const Edit edits[] = {
      {"import java.util.Date; import a.B;", "import a.B; import c.D; import java.util.*;", ""},
      {"import java.util.Date;", "import java.sql.Date;", "body "},
      {"import static java.lang.Math.max;", "import static java.lang.Math.*;", ""},
      {"import static java.lang.Math.*;", "import static java.lang.StrictMath.*;", "body "},
      {"import a.Date;", "import a.*; import b.*;", ""},
      {"import a.*; import b.*;", "import b.*; import a.*; import c.*;", ""},
      {"import a.*; import b.*;", "import a.*; import c.*;", "body "},
      {"import static a.B.max;", "import static a.B.*; import static a.C.*;", ""},
      {"import static a.B.*;", "import static a.C.*;", "body "},
      {"import static a.B.max;", "import static a.C.max;", "body "},
      {"", "import static p.Colour.RED;", ""},
  };
  check(*state,
        "# class A { void f() { max(new Date(), 1); switch (1) { case RED: } } }\n---\n"
        "package p; public enum Colour { RED }",
        "f", edits, COUNT_OF(edits));
}

static void another_file_can_rebind_a_name(void **state) {
  static const Edit edits[] = {
      {"class B {}", "class B { int other; }", ""},
      {"class B {}", "class B {} class Date {}", "descriptor "},
      {"class B {}", "class B { class Date {} }", "descriptor "},
      {"class B {}", "class B { int max(int a, int b) {} }", "body "},
  };
  check(*state,
        "import java.util.*; import static java.lang.Math.*;"
        "class A extends B { void f(Date d) { max(1, 2); } }\n---\n#",
        "f", edits, COUNT_OF(edits));
}

static void declarations_differ_by_aspect(void **state) {
  static const Edit edits[] = {
      {"void f() {}", "@Override void f() {}", "hidden "},
      {"void f() {}", "@Note void f() {}", "hidden "},
      {"@Kept(1) void f() {}", "@Kept(2) void f() {}", "annotations "},
      {"@Kept void f() {}", "@A.Kept void f() {}", ""},
      {"void f(@Kept int a, int b) {}", "void f(int a, @Kept int b) {}", "annotations "},
      {"void f(int... a) {}", "void f(int @Kept ... a) {}", "annotations "},
      {"void f(L<String> a) {}", "void f(L<Object> a) {}", "signature "},
      {"void f(L<T>[] a) {}", "void f(final L<T> a[]) {}", ""},
      {"void f() {}", "void f() throws E {}", "signature "},
      {"void f(int a) {}", "void f(int b) {}", "names "},
      {"int f(int a, int b) { return a; }", "int f(int b, int a) { return a; }", "body names "},
  };
  check(*state, "class A { @interface Note {} @Retention(RUNTIME) @interface Kept {} # }", "f",
        edits, COUNT_OF(edits));
  static const Edit defaults[] = {{"default 1", "default 2", "annotations "}};
  check(*state, "@interface A { int f() #; }", "f", defaults, COUNT_OF(defaults));
}

static void writing_out_what_is_implicit_is_no_change(void **state) {
  static const Edit constructors[] = {
      {"class A {}", "class A { A() { super(); } }", ""},
      {"class A {}", "class A { A() { super(1); } }", "body "},
      {"record A(int x) {}", "record A(int x) { A {} }", ""},
      {"record A(int x) {}", "record A(int x) { A { x++; } }", "body "},
      {"record A(int x, int y) {}", "record A(int y, int x) {}", "body names "},
  };
  check(*state, "#", "<init>", constructors, COUNT_OF(constructors));
}

static void initialisers_include_their_place(void **state) {
  static const Edit constants[] = {
      {"e, f", "e, f(), g", ""},
      {"e, f", "f, e", "body "},
      {"f(1)", "f(2)", "body "},
      {"f", "f { void g() {} }", "body "},
  };
  check(*state, "enum A { # }", "f", constants, COUNT_OF(constants));
  static const Edit blocks[] = {
      {"static { g(); }", "static { g(); } static { h(); }", "body "},
      {"static int x = 1; static { g(); }", "static { g(); } static int x = 1;", "body "},
      {"static { g(); }", "static { g(); } { h(); }", ""},
  };
  check(*state, "class A { # }", "<clinit>", blocks, COUNT_OF(blocks));
  assert_int_not_equal(outline_of(*state, "class A { { g(1); } }", "A")->initialiser_blocks,
                       outline_of(*state, "class A { { g(2); } }", "A")->initialiser_blocks);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(only_tokens_count),
      SCRATCH_TEST(incidental_space_in_a_text_block_does_not_count),
      SCRATCH_TEST(qualifying_a_name_is_no_change),
      SCRATCH_TEST(imports_count_by_what_they_bind),
      SCRATCH_TEST(another_file_can_rebind_a_name),
      SCRATCH_TEST(declarations_differ_by_aspect),
      SCRATCH_TEST(writing_out_what_is_implicit_is_no_change),
      SCRATCH_TEST(initialisers_include_their_place),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
