#include "base/text.h"
#include "versions.h"

// `name descriptor flags` for each member, fields first.
static void assert_members(Scratch *scratch, const Class *class, const char *expected) {
  Buffer out = {.arena = scratch->arena};
  const MemberList lists[] = {class->fields, class->methods};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    LIST_EACH (member, lists[i])
      buffer_format(&out, "%s %s %x, ", member->name, member->descriptor,
                    member->declaration.flags);
  assert_string_equal(buffer_text(&out), expected);
}

static void classes_have_their_jvm_names_and_flags(void **state) {
  const char *code = "package a.b;\n@Deprecated\npublic abstract class A { protected static class B"
                     "{ private interface C {} } Object o = new Object() { class L {} }; }";
  Program *program = versions_load(*state, "", code).after;
  assert_int_equal(program->entries.entries.count, 3);
  const Class *a = program_class(program, "a/b/A"), *b = program_class(program, "a/b/A$B");
  const Class *c = program_class(program, "a/b/A$B$C");
  assert_int_equal(a->declaration.flags, ACC_PUBLIC | ACC_ABSTRACT);
  assert_int_equal(a->declaration.line, 3);
  assert_string_equal(a->super, "java/lang/Object");
  assert_string_equal(a->source_file, "F0.java");
  assert_int_equal(a->member_classes.count, 1);
  assert_int_equal(a->nest_members.count, 2);
  assert_int_equal(b->declaration.flags, ACC_PUBLIC);
  assert_members(*state, b, "<init> ()V 4, ");
  assert_int_equal(c->nested_flags, ACC_PRIVATE | ACC_STATIC | ACC_INTERFACE | ACC_ABSTRACT);
  assert_string_equal(c->outer, "a/b/A$B");
  assert_string_equal(c->nest_host, "a/b/A");
}

static void interface_members_have_implicit_modifiers(void **state) {
  const char *code = "interface I { int X = 1; void a(); default void b() {} static void c() {}"
                     "private void d() {} }";
  assert_members(*state, outline_of(*state, code, "I"),
                 "X I 19, a ()V 401, b ()V 1, c ()V 9, d ()V 2, ");
  const Class *type = outline_of(*state, "@interface T { int[] value() default 1; }", "T");
  assert_members(*state, type, "value ()[I 401, ");
  assert_string_equal(type->interfaces.items[0], "java/lang/annotation/Annotation");
  assert_true(type->declaration.flags & ACC_ANNOTATION);
}

static void enums_have_implicit_members(void **state) {
  const Class *class = outline_of(*state, "enum E { A, B(1); E() {} E(int x) {} static {} }", "E");
  assert_string_equal(class->super, "java/lang/Enum");
  assert_int_equal(class->declaration.flags, ACC_ENUM | ACC_FINAL);
  assert_members(*state, class,
                 "A LE; 4019, B LE; 4019, values ()[LE; 9, valueOf (Ljava/lang/String;)LE; 9, "
                 "<init> ()V 2, <init> (I)V 2, <clinit> ()V 8, ");
}

static void records_have_implicit_members(void **state) {
  const char *code = "public record R<T>(T a, int... b) { public R {} public int hashCode() {} }";
  assert_members(*state, outline_of(*state, code, "R"),
                 "a Ljava/lang/Object; 12, b [I 12, <init> (Ljava/lang/Object;[I)V 81, "
                 "hashCode ()I 1, toString ()Ljava/lang/String; 11, "
                 "equals (Ljava/lang/Object;)Z 11, a ()Ljava/lang/Object; 1, b ()[I 1, ");
}

static void sealed_types_permit_their_subclasses(void **state) {
  const Class *class = outline_of(*state, "sealed interface S { record A() implements S {} }", "S");
  assert_string_equal(class->permitted_subclasses.items[0], "S$A");
  class = outline_of(*state, "package p; sealed class S permits A, B {}", "p/S");
  assert_string_equal(class->permitted_subclasses.items[1], "p/B");
}

static void special_files_are_classes(void **state) {
  const Class *info = outline_of(*state, "@A package p; import q.A;", "p/package-info");
  assert_string_equal(info->declaration.annotations.items[0], "q/A");
  const Class *module = outline_of(*state, "open module a.b { requires c; }", "module-info");
  assert_int_equal(module->declaration.flags, ACC_MODULE);
  assert_int_not_equal(module->declaration.hashes[ASPECT_UNKNOWN], 0);
  assert_members(*state,
                 outline_of(*state, "record P() {} List<P> all = null; void main(P p) {}", "F0"),
                 "all Ljava/util/List; 0, main (LF0$P;)V 0, <init> ()V 0, ");
}

static void assert_type(Scratch *scratch, const char *files, const char *descriptor) {
  assert_string_equal(member_named(outline_of(scratch, files, "p/A"), "f")->descriptor, descriptor);
}

static void types_are_erased(void **state) {
  assert_type(*state, "package p; class A { java.util.List<int[]>[] f[]; }", "[[Ljava/util/List;");
  assert_type(*state, "package p; class A<T extends String> { <U extends T> U f(T[] a)[] {} }",
              "([Ljava/lang/String;)[Ljava/lang/String;");
  assert_type(*state,
              "package p; class A<T extends A<T> & B> { <B> void f(A<T> this, T t, B b) {} }",
              "(Lp/A;Ljava/lang/Object;)V");
  assert_type(*state, "package p; class A<T extends U, U extends T> { T f; }",
              "Ljava/lang/Object;");
}

static void names_follow_the_rules_of_scope(void **state) {
  static const char *const cases[][2] = {
      {"import java.util.*; class A { Date f; }", "Ljava/util/Date;"},
      {"import java.util.*; import java.sql.Date; class A { Date f; }", "Ljava/sql/Date;"},
      {"import java.util.*; class A { Date f; } class Date {}", "Lp/Date;"},
      {"import java.sql.Date; class A { Date f; class Date {} }", "Lp/A$Date;"},
      {"import java.util.*; class A { Hidden f; }", "Lp/Hidden;"},
      {"import java.util.Map.*; class A { Entry f; }", "Ljava/util/Map$Entry;"},
      {"import static java.util.HashMap.Entry; class A { Entry f; }", "Ljava/util/Map$Entry;"},
      {"import module java.sql; class A { Date f; }", "Ljava/sql/Date;"},
      {"class A extends java.util.HashMap { Entry f; }", "Ljava/util/Map$Entry;"},
      {"class A extends java.util.HashMap { Node f; }", "Lp/Node;"},
      {"class A extends java.util.WeakHashMap { Entry f; }", "Lp/Entry;"},
      {"class A extends B { C f; }\n---\npackage p; class B { class C {} }", "Lp/B$C;"},
      {"class A extends B { C f; } class B extends A {}", "Lp/C;"},
      {"import org.x.*; class A { Y.Z f; }", "Lorg/x/Y$Z;"},
      {"class A { org.x.Y.Z f; }", "Lorg/x/Y$Z;"},
  };
  const Scratch *scratch = *state;
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_type(*state, text_format(scratch->arena, "package p; %s", cases[i][0]), cases[i][1]);
}

static void members_mention_what_they_use(void **state) {
  Scratch *scratch = *state;
  const char *code =
      "class A extends B { A(C c) { super(1, 2); int x = c.y + z; g(new D(x), E::h); "
      "p.F.k(); } }";
  Buffer out = {.arena = scratch->arena};
  const Member *constructor = member_named(outline_of(scratch, code, "A"), "<init>");
  const char *kinds = "TFM";
  LIST_EACH (mention, constructor->mentions)
    buffer_format(&out, "%c:%s/%d ", kinds[mention->kind], mention->name,
                  (int)mention->argument_count);
  assert_string_equal(buffer_text(&out), "T:C/0 M:B/2 F:y/0 F:z/0 M:g/2 M:D/1 T:D/0 M:h/-1 F:E/0 "
                                         "M:k/0 F:p/0 F:F/0 T:F/0 ");
}

static void only_needed_files_are_parsed(void **state) {
  Versions versions = versions_load(*state, "class A { int x; }\n---\nclass B extends C { oops }",
                                    "class A { int y; }\n---\nclass B extends C { oops }");
  const ProgramEntry *old = program_entry(versions.before, "B");
  assert_true(digest_equal(old->digest, program_entry(versions.after, "B")->digest));
  assert_null(old->class);
  assert_string_equal(old->supertypes.items[0], "C");
  assert_int_equal(program_class(versions.after, "B")->methods.count, 0);
  assert_false(versions.after->failed);
}

static void assert_refused(Scratch *scratch, const char *code, const char *message) {
  Versions versions;
  Error err;
  assert_false(versions_try(scratch, "class A {}", code, &versions, &err));
  assert_contains(err.message, message);
}

static void a_changed_file_must_be_java(void **state) {
  assert_refused(*state, "class A {\n int x }",
                 "F0.java:2: syntax error: missing ';' (in the new version)");
  assert_refused(*state, "no java here", "F0.java:1: syntax error");
  assert_refused(*state, "class A {}\nint x;", "F0.java:2: syntax error: expected a class");
  assert_refused(*state, "class A {}\nclass A {}", "F0.java:2: the class A is declared twice");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(classes_have_their_jvm_names_and_flags),
      SCRATCH_TEST(interface_members_have_implicit_modifiers),
      SCRATCH_TEST(enums_have_implicit_members),
      SCRATCH_TEST(records_have_implicit_members),
      SCRATCH_TEST(sealed_types_permit_their_subclasses),
      SCRATCH_TEST(special_files_are_classes),
      SCRATCH_TEST(types_are_erased),
      SCRATCH_TEST(names_follow_the_rules_of_scope),
      SCRATCH_TEST(members_mention_what_they_use),
      SCRATCH_TEST(only_needed_files_are_parsed),
      SCRATCH_TEST(a_changed_file_must_be_java),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
