// Reads and decodes every class of every JDK that is installed.
#include "base/file.h"
#include "base/text.h"
#include "classfile/archive.h"
#include "classfile/classfile.h"
#include "classfile/libraries.h"
#include "support/scratch.h"

enum { FEWEST_CLASSES_IN_A_JDK = 5000 };

static void add_runtime(Arena *arena, const char *java_home, Table *runtimes) {
  static const char *const places[] = {"lib/modules", "lib/rt.jar", "jre/lib/rt.jar"};
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    const char *path = path_join(arena, java_home, places[i]);
    if (file_exists(path))
      table_add(arena, runtimes, path_real(arena, path));
  }
}

static Table find_runtimes(Arena *arena) {
  Table runtimes = {0};
  const char *java_home = libraries_default_java_home(arena);
  assert_non_null(java_home);
  add_runtime(arena, java_home, &runtimes);
  TextList installed = {0};
  Error err;
  if (folder_list("/usr/lib/jvm", arena, &installed, &err))
    LIST_EACH (name, installed)
      add_runtime(arena, path_join(arena, "/usr/lib/jvm", *name), &runtimes);
  return runtimes;
}

static void check_class(Archive *archive, const char *name) {
  Arena *arena = arena_new();
  Bytes bytes;
  const Class *class;
  Error err;
  if (archive_read(archive, name, arena, &bytes, &err) &&
      classfile_read(bytes, arena, &class, &err) && classfile_check_code(class, &err))
    assert_true(text_ends_with(name, text_format(arena, "%s.class", class->name)));
  else
    fail_msg("%s: %s", name, err.message);
  arena_free(arena);
}

static void reads_every_class_of_every_jdk(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  Table runtimes = find_runtimes(arena);
  assert_true(runtimes.entries.count > 0);
  for (size_t i = 0; i < runtimes.entries.count; i++) {
    const char *path = table_key(&runtimes, i);
    Archive *archive;
    TextList names = {0};
    Error err;
    assert_true(archive_open(path, arena, &archive, &err));
    assert_true(archive_list(archive, ".class", arena, &names, &err));
    LIST_EACH (name, names)
      check_class(archive, *name);
    print_message("read %zu classes of %s\n", names.count, path);
    assert_true(names.count >= FEWEST_CLASSES_IN_A_JDK);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {SCRATCH_TEST(reads_every_class_of_every_jdk)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
