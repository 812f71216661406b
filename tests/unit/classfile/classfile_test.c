// Declarations, as javac writes them.
#include "base/text.h"
#include "fixture.h"
#include "support/javac.h"

static const char shop[] =
    "package shop;\n"
    "import java.lang.annotation.*;\n"
    "@Retention(RetentionPolicy.RUNTIME) @interface Tag { int value() default 1; }\n"
    "@interface Hint {}\n"
    "@Tag @Hint public class Cart implements Cloneable, java.io.Serializable {\n"
    "  static final long LIMIT = 0, SAME = 0, OTHER = 1;\n"
    "  static final int SMALL = 0;\n"
    "  volatile java.util.Map.Entry<String, Cart> \U0001D518;\n"
    "  protected static class Line {}\n"
    "  Object add(@Tag int count) {\n"
    "    class Local {}\n"
    "    return new Object() {};\n"
    "  }\n"
    "  native void bare();\n"
    "}\n";

static const char shapes[] = "sealed interface Shape permits Dot, Box {}\n"
                             "record Dot() implements Shape {}\n"
                             "record Box(int side) implements Shape {}\n";

// Compiled twice, with the capitalised holes filled differently. PADDING moves the constants.
static const char annotated[] =
    "package PACKAGE;\n"
    "import java.lang.annotation.*;\n"
    "import common.*;\n"
    "abstract class A {\n"
    "  PADDING\n"
    "  @Rich(i = 70000, j = 2, f = 3, d = 4, z = true, s = {\"a\", \"b\"}, c = String.class,\n"
    "        e = ElementType.FIELD, a = @Use(5)) @Hidden(\"h\") @Deprecated\n"
    "  abstract <T extends @Use(6) Number> @Use(7) T all(@Rich(i = 8) @Hidden(\"p\") T name)\n"
    "      throws java.io.IOException;\n"
    "  static final String TEXT = \"text\";\n"
    "  @Rich(s = \"VARIED\") abstract void value();\n"
    "  @Rich(a = @Use(NUMBER)) abstract void nested();\n"
    "  abstract java.util.List<@Use(NUMBER) String> typeUse();\n"
    "  abstract void parameter(@Rich(i = NUMBER) int p);\n"
    "  @Hidden(\"VARIED\") abstract void hidden();\n"
    "  abstract java.util.List<THROWN> generic();\n"
    "  abstract void throwing() throws THROWN;\n"
    "  abstract void named(int VARIED);\n"
    "}\n"
    "@interface B { PADDING int fixed() default 70000; int varied() default NUMBER; }\n"
    "record Same(@Component(1) java.util.List<@Use(2) String> items) { PADDING }\n"
    "record Varied(@Component(NUMBER) int count) {}\n";

static const char *const annotation_types[] = {
    "@Retention(RetentionPolicy.RUNTIME) public @interface Rich { int i() default 0;\n"
    "  long j() default 0; float f() default 0; double d() default 0; boolean z() default false;\n"
    "  String[] s() default {}; Class<?> c() default void.class; Use a() default @Use(0);\n"
    "  ElementType e() default ElementType.TYPE; }",
    "@Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)\n"
    "public @interface Use { int value(); }",
    "@Retention(RetentionPolicy.RUNTIME) @Target(ElementType.RECORD_COMPONENT)\n"
    "public @interface Component { int value(); }",
    "public @interface Hidden { String value(); }",
};

static void write_annotated(Scratch *scratch, const char *const replacements[5]) {
  static const char *const holes[] = {"PACKAGE", "PADDING", "VARIED", "NUMBER", "THROWN"};
  const char *text = annotated;
  for (size_t i = 0; i < COUNT_OF(holes); i++)
    text = text_replace(scratch->arena, text, holes[i], replacements[i]);
  scratch_write(scratch, text_format(scratch->arena, "new/%s/A.java", replacements[0]), text);
}

static int compile(void **state) {
  static const char *const names[] = {"Rich", "Use", "Component", "Hidden"};
  if (scratch_set_up(state) != 0)
    return -1;
  Scratch *scratch = *state;
  scratch_write(scratch, "old/Cart.java", shop);
  scratch_javac(scratch, "old", "8", "--release 8 -g:none");
  scratch_write(scratch, "new/Cart.java", shop);
  scratch_write(scratch, "new/Shape.java", shapes);
  for (size_t i = 0; i < COUNT_OF(names); i++)
    scratch_write(scratch, text_format(scratch->arena, "new/%s.java", names[i]),
                  text_format(scratch->arena, "package common; import java.lang.annotation.*; %s",
                              annotation_types[i]));
  write_annotated(scratch, (const char *[]){"one", "", "first", "1", "Error"});
  write_annotated(scratch, (const char *[]){"two", "static final double PAD = 0.5;", "second", "2",
                                            "Exception"});
  scratch_javac(scratch, "new", "17", "--release 17 -g -parameters");
  return 0;
}

static void reads_the_header(void **state) {
  const Class *cart = fixture_class(*state, "17/shop/Cart.class");
  assert_int_equal(cart->origin, ORIGIN_CLASS_FILE);
  assert_string_equal(cart->name, "shop/Cart");
  assert_string_equal(cart->super, "java/lang/Object");
  assert_int_equal(cart->interfaces.count, 2);
  assert_string_equal(cart->interfaces.items[1], "java/io/Serializable");
  assert_int_equal(cart->declaration.flags, ACC_PUBLIC);
  assert_int_equal(cart->version, 61 << 16);
  assert_string_equal(cart->source_file, "Cart.java");
}

static void reads_members(void **state) {
  const Class *cart = fixture_class(*state, "17/shop/Cart.class");
  const Member *add = class_method(cart, "add", "(I)Ljava/lang/Object;");
  assert_ptr_equal(add, &cart->methods.items[1]);
  assert_ptr_equal(add->owner, cart);
  assert_int_equal(add->declaration.line, 12);
  const Member *bare = fixture_member(cart, "bare");
  assert_null(bare->code);
  for (int aspect = 0; aspect < HASHED_ASPECT_COUNT; aspect++)
    assert_int_equal(bare->declaration.hashes[aspect], 0);
}

static void reads_java_8_without_debug_tables(void **state) {
  const Class *cart = fixture_class(*state, "8/shop/Cart.class");
  assert_int_equal(cart->version, 52 << 16);
  assert_null(cart->source_file);
  assert_int_equal(cart->nest_members.count, 0);
  assert_int_equal(fixture_member(cart, "add")->declaration.line, 0);
  assert_int_equal(fixture_code(*state, cart, "add")->local_names, 0);
  assert_string_equal(fixture_class(*state, "8/shop/Cart$1.class")->outer, "shop/Cart");
}

static void names_are_in_standard_utf8(void **state) {
  const Class *cart = fixture_class(*state, "17/shop/Cart.class");
  assert_int_equal(fixture_member(cart, "\U0001D518")->declaration.flags, ACC_VOLATILE);
  assert_true(classfile_has_text(cart, "\U0001D518"));
  assert_false(classfile_has_text(cart, "\U0001D519"));
  assert_true(classfile_has_text(cart, "shop/Cart"));
  assert_false(classfile_has_text(cart, "shop/Car"));
}

static void a_constant_is_the_body_of_its_field(void **state) {
  const Class *cart = fixture_class(*state, "17/shop/Cart.class");
  uint64_t zero = fixture_member(cart, "LIMIT")->body;
  assert_int_not_equal(zero, 0);
  assert_int_equal(fixture_member(cart, "SAME")->body, zero);
  assert_int_not_equal(fixture_member(cart, "OTHER")->body, zero);
  assert_int_not_equal(fixture_member(cart, "SMALL")->body, zero);
  assert_int_equal(fixture_member(cart, "\U0001D518")->body, 0);
}

static void lists_only_visible_annotations(void **state) {
  const Class *cart = fixture_class(*state, "17/shop/Cart.class");
  assert_int_equal(cart->declaration.annotations.count, 1);
  assert_string_equal(cart->declaration.annotations.items[0], "shop/Tag");
  assert_true(text_list_has(&fixture_member(cart, "add")->declaration.annotations, "shop/Tag"));
}

static void reads_nesting_but_not_mere_mentions(void **state) {
  const Class *cart = fixture_class(*state, "17/shop/Cart.class");
  assert_null(cart->outer);
  assert_null(cart->nest_host);
  assert_int_equal(cart->nest_members.count, 3);
  assert_int_equal(cart->member_classes.count, 1);
  assert_string_equal(cart->member_classes.items[0], "shop/Cart$Line");

  const Class *line = fixture_class(*state, "17/shop/Cart$Line.class");
  assert_string_equal(line->outer, "shop/Cart");
  assert_string_equal(line->nest_host, "shop/Cart");
  assert_string_equal(line->simple_name, "Line");
  assert_int_equal(line->nested_flags, ACC_PROTECTED | ACC_STATIC);
  assert_null(line->enclosing_method);

  const Class *local = fixture_class(*state, "17/shop/Cart$1Local.class");
  assert_string_equal(local->outer, "shop/Cart");
  assert_string_equal(local->simple_name, "Local");
  assert_string_equal(local->enclosing_method, "add(I)Ljava/lang/Object;");
  assert_null(fixture_class(*state, "17/shop/Cart$1.class")->simple_name);
}

static void reads_sealed_types_and_records(void **state) {
  const Class *shape = fixture_class(*state, "17/Shape.class");
  assert_int_equal(shape->permitted_subclasses.count, 2);
  assert_true(text_list_has(&shape->permitted_subclasses, "Box"));
  uint64_t dot = fixture_class(*state, "17/Dot.class")->declaration.hashes[ASPECT_SIGNATURE];
  uint64_t box = fixture_class(*state, "17/Box.class")->declaration.hashes[ASPECT_SIGNATURE];
  assert_int_not_equal(dot, 0);
  assert_int_not_equal(dot, box);
}

static Aspects differences(const Declaration *a, const Declaration *b) {
  Aspects aspects = 0;
  for (int aspect = 0; aspect < HASHED_ASPECT_COUNT; aspect++)
    if (a->hashes[aspect] != b->hashes[aspect])
      aspects |= ASPECT_BIT(aspect);
  return aspects;
}

// Compares the two versions of a member, or with a NULL `member` those of the class.
static Aspects compare(Scratch *scratch, const char *class, const char *member) {
  const Class *one = fixture_class(scratch, text_format(scratch->arena, "17/one/%s.class", class));
  const Class *two = fixture_class(scratch, text_format(scratch->arena, "17/two/%s.class", class));
  if (!member)
    return differences(&one->declaration, &two->declaration);
  assert_int_equal(fixture_member(one, member)->body, fixture_member(two, member)->body);
  return differences(&fixture_member(one, member)->declaration,
                     &fixture_member(two, member)->declaration);
}

static void hashes_are_free_of_pool_order(void **state) {
  const Member *all = fixture_member(fixture_class(*state, "17/one/A.class"), "all");
  assert_int_equal(differences(&all->declaration, &(Declaration){0}),
                   ASPECT_BIT(ASPECT_UNKNOWN) - 1);
  assert_int_equal(compare(*state, "A", "all"), 0);
  assert_int_equal(compare(*state, "A", "TEXT"), 0);
  assert_int_equal(compare(*state, "B", "fixed"), 0);
  assert_int_equal(compare(*state, "Same", NULL), 0);
}

static void each_difference_shows_in_its_own_aspect(void **state) {
  assert_int_equal(compare(*state, "A", "value"), ASPECT_BIT(ASPECT_ANNOTATIONS));
  assert_int_equal(compare(*state, "A", "nested"), ASPECT_BIT(ASPECT_ANNOTATIONS));
  assert_int_equal(compare(*state, "A", "typeUse"), ASPECT_BIT(ASPECT_ANNOTATIONS));
  assert_int_equal(compare(*state, "A", "parameter"), ASPECT_BIT(ASPECT_ANNOTATIONS));
  assert_int_equal(compare(*state, "B", "varied"), ASPECT_BIT(ASPECT_ANNOTATIONS));
  assert_int_equal(compare(*state, "Varied", NULL), ASPECT_BIT(ASPECT_ANNOTATIONS));
  assert_int_equal(compare(*state, "A", "hidden"), ASPECT_BIT(ASPECT_HIDDEN_ANNOTATIONS));
  assert_int_equal(compare(*state, "A", "generic"), ASPECT_BIT(ASPECT_SIGNATURE));
  assert_int_equal(compare(*state, "A", "throwing"), ASPECT_BIT(ASPECT_SIGNATURE));
  assert_int_equal(compare(*state, "A", "named"), ASPECT_BIT(ASPECT_PARAMETER_NAMES));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_the_header),
      cmocka_unit_test(reads_members),
      cmocka_unit_test(reads_java_8_without_debug_tables),
      cmocka_unit_test(names_are_in_standard_utf8),
      cmocka_unit_test(a_constant_is_the_body_of_its_field),
      cmocka_unit_test(lists_only_visible_annotations),
      cmocka_unit_test(reads_nesting_but_not_mere_mentions),
      cmocka_unit_test(reads_sealed_types_and_records),
      cmocka_unit_test(hashes_are_free_of_pool_order),
      cmocka_unit_test(each_difference_shows_in_its_own_aspect),
  };
  return cmocka_run_group_tests(tests, compile, scratch_tear_down);
}
