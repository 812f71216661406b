#include "classfile/libraries.h"

#include <stdlib.h>

#include "assembler.h"
#include "base/file.h"
#include "base/text.h"
#include "fixture.h"
#include "packer.h"

// The class T, told from others of its name by its minor version.
static Bytes class_marked(Scratch *scratch, uint32_t mark) {
  return assemble(assembler_new(scratch->arena, 52, mark));
}

static const char *save_jar(Scratch *scratch, const char *path, const char *entry, Bytes content) {
  PackedFile file = {entry, .content = content};
  return fixture_save(scratch, path, pack_jar(scratch->arena, &file, 1));
}

static Program *program_with(Scratch *scratch, const char *java_home, const char **jars,
                             size_t count) {
  Program *program = program_new(scratch->arena, ORIGIN_CLASS_FILE);
  libraries_attach(program, java_home, (TextList){jars, count, count});
  return program;
}

// Returns zero if T is not found.
static uint32_t mark_found(Program *program) {
  const Class *class = program_find(program, "T");
  return class ? class->version & 0xFFFF : 0;
}

static void finds_classes_of_the_default_jdk_once(void **state) {
  Scratch *scratch = *state;
  Program *program = program_with(scratch, libraries_default_java_home(scratch->arena), NULL, 0);
  const Class *list = program_find(program, "java/util/ArrayList");
  assert_string_equal(list ? list->super : "", "java/util/AbstractList");
  assert_ptr_equal(program_find(program, "java/util/ArrayList"), list);
  assert_non_null(program_find(program, "java/sql/Connection"));
  assert_null(program_find(program, "java/util/Missing"));
}

static void searches_in_order_past_broken_jars(void **state) {
  Scratch *scratch = *state;
  const char *jars[] = {
      path_join(scratch->arena, scratch->folder, "missing.jar"),
      scratch_write(scratch, "broken.jar", "no jar"),
      save_jar(scratch, "other.jar", "Other.class", class_marked(scratch, 1)),
      save_jar(scratch, "first.jar", "T.class", class_marked(scratch, 2)),
      path_parent(scratch->arena, fixture_save(scratch, "out/T.class", class_marked(scratch, 3))),
  };
  Program *program = program_with(scratch, NULL, jars, COUNT_OF(jars));
  assert_int_equal(mark_found(program), 2);
  assert_null(program_find(program, "Other")); // Its file holds a class of another name.
  assert_int_equal(mark_found(program_with(scratch, NULL, jars + 4, 1)), 3);
}

static void a_damaged_class_hides_later_ones(void **state) {
  Scratch *scratch = *state;
  const char *jars[] = {save_jar(scratch, "first.jar", "T.class", bytes_of_text("damaged")),
                        save_jar(scratch, "second.jar", "T.class", class_marked(scratch, 1))};
  assert_int_equal(mark_found(program_with(scratch, NULL, jars, COUNT_OF(jars))), 0);
}

static void java_8_is_found_from_either_home_and_comes_first(void **state) {
  Scratch *scratch = *state;
  save_jar(scratch, "jdk/jre/lib/rt.jar", "T.class", class_marked(scratch, 8));
  const char *jar = save_jar(scratch, "library.jar", "T.class", class_marked(scratch, 1));
  const char *jdk = path_join(scratch->arena, scratch->folder, "jdk");
  const char *jre = path_join(scratch->arena, jdk, "jre");
  assert_int_equal(mark_found(program_with(scratch, jdk, &jar, 1)), 8);
  assert_int_equal(mark_found(program_with(scratch, jre, &jar, 1)), 8);
}

// Comes last, since it changes the environment.
static void the_default_home_is_java_home_or_that_of_the_path(void **state) {
  Scratch *scratch = *state;
  Arena *arena = scratch->arena;
  scratch_write(scratch, "jdk/bin/java", "");
  scratch_run(scratch, "chmod +x jdk/bin/java; mkdir links; ln -s ../jdk/bin/java links");
  const char *folder = path_real(arena, scratch->folder);
  setenv("PATH", text_format(arena, "%s:%s/links", folder, folder), 1);
  setenv("JAVA_HOME", "/opt/java", 1);
  assert_string_equal(libraries_default_java_home(arena), "/opt/java");
  unsetenv("JAVA_HOME");
  assert_string_equal(libraries_default_java_home(arena), path_join(arena, folder, "jdk"));
  setenv("PATH", folder, 1);
  assert_null(libraries_default_java_home(arena));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(finds_classes_of_the_default_jdk_once),
      SCRATCH_TEST(searches_in_order_past_broken_jars),
      SCRATCH_TEST(a_damaged_class_hides_later_ones),
      SCRATCH_TEST(java_8_is_found_from_either_home_and_comes_first),
      SCRATCH_TEST(the_default_home_is_java_home_or_that_of_the_path),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
