// Resolution and selection, on the JDK and on hierarchies that no compiler would accept.
#include "change/lookup.h"

#include "change/outline.h"
#include "classfile/libraries.h"
#include "support/scratch.h"

static Program *program_on_jdk(Arena *arena) {
  Program *program = program_new(arena, ORIGIN_CLASS_FILE);
  libraries_attach(program, libraries_default_java_home(arena), (TextList){0});
  return program;
}

static void assert_lands(Landing landing, const char *owner) {
  assert_false(landing.uncertain);
  assert_string_equal(landing.member ? landing.member->owner->name : "nowhere", owner);
}

static void an_interface_has_the_public_methods_of_object(void **state) {
  Program *jdk = program_on_jdk(((Scratch *)*state)->arena);
  assert_lands(lookup_method(jdk, "java/lang/Runnable", "hashCode", "()I"), "java/lang/Object");
  assert_lands(lookup_method(jdk, "java/util/List", "hashCode", "()I"), "java/util/List");
  assert_lands(lookup_method(jdk, "java/lang/Runnable", "finalize", "()V"), "nowhere");
  assert_lands(lookup_method(jdk, "[I", "clone", "()Ljava/lang/Object;"), "java/lang/Object");
}

static void only_polymorphic_methods_take_any_descriptor(void **state) {
  Program *jdk = program_on_jdk(((Scratch *)*state)->arena);
  const char *handle = "java/lang/invoke/MethodHandle";
  assert_lands(lookup_method(jdk, handle, "invokeExact", "(I)J"), handle);
  assert_lands(lookup_method(jdk, handle, "invokeWithArguments", "(I)J"), "nowhere");
}

static void constructors_are_not_inherited(void **state) {
  Program *jdk = program_on_jdk(((Scratch *)*state)->arena);
  assert_lands(lookup_method(jdk, "java/util/Stack", "<init>", "()V"), "java/util/Stack");
  assert_lands(lookup_method(jdk, "java/util/Stack", "<init>", "(I)V"), "nowhere");
  assert_lands(lookup_field(jdk, "java/util/Stack", "elementCount", "I"), "java/util/Vector");
}

static void two_defaults_are_ambiguous_but_an_abstract_method_yields(void **state) {
  Program *program = program_on_jdk(((Scratch *)*state)->arena);
  const Member *resolved = outline_member(outline_interface(program, "I"), "f", "()V", ACC_PUBLIC);
  outline_member(outline_interface(program, "J"), "f", "()V", ACC_PUBLIC);
  outline_member(outline_interface(program, "K"), "f", "()V", ACC_PUBLIC | ACC_ABSTRACT);
  outline_class(program, "Both", OBJECT, "I J");
  outline_class(program, "One", OBJECT, "K I");
  assert_lands(lookup_dispatch(program, "Both", resolved), "nowhere");
  assert_lands(lookup_dispatch(program, "One", resolved), "I");
  assert_lands(lookup_method(program, "One", "f", "()V"), "I");
}

static void selection_passes_over_private_and_static_methods(void **state) {
  Program *program = program_on_jdk(((Scratch *)*state)->arena);
  const Member *resolved = outline_member(outline_class(program, "A", OBJECT, ""), "f", "()V", 0);
  outline_member(outline_class(program, "B", "A", ""), "f", "()V", ACC_PRIVATE);
  outline_member(outline_class(program, "C", "B", ""), "f", "()V", ACC_STATIC);
  assert_lands(lookup_dispatch(program, "C", resolved), "A");
  assert_lands(lookup_method(program, "C", "f", "()V"), "C");
}

static void a_missing_supertype_matters_only_if_it_could_decide(void **state) {
  Program *program = program_on_jdk(((Scratch *)*state)->arena);
  Outline base = outline_class(program, "A", OBJECT, "");
  outline_member(base, "f", "()V", 0);
  outline_member(base, "n", "I", 0);
  outline_class(program, "B", "A", "Missing");
  assert_lands(lookup_method(program, "B", "f", "()V"), "A");
  assert_true(lookup_method(program, "B", "g", "()V").uncertain);
  assert_true(lookup_field(program, "B", "n", "I").uncertain);
  assert_true(lookup_method(program, "Missing", "f", "()V").uncertain);
}

static void a_circle_of_supertypes_ends(void **state) {
  Program *program = program_on_jdk(((Scratch *)*state)->arena);
  outline_class(program, "A", "B", "A");
  outline_class(program, "B", "A", "");
  assert_true(lookup_method(program, "A", "f", "()V").uncertain);
  assert_null(lookup_field(program, "A", "n", "I").member);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(an_interface_has_the_public_methods_of_object),
      SCRATCH_TEST(only_polymorphic_methods_take_any_descriptor),
      SCRATCH_TEST(constructors_are_not_inherited),
      SCRATCH_TEST(two_defaults_are_ambiguous_but_an_abstract_method_yields),
      SCRATCH_TEST(selection_passes_over_private_and_static_methods),
      SCRATCH_TEST(a_missing_supertype_matters_only_if_it_could_decide),
      SCRATCH_TEST(a_circle_of_supertypes_ends),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
