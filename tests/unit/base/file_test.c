#include "base/file.h"
#include "support/scratch.h"

static void finds_files_through_links_but_not_in_circles(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "root/b/B.class", "");
  scratch_write(scratch, "root/notes.txt", "");
  scratch_write(scratch, "elsewhere/A.class", "");
  scratch_run(scratch, "ln -s ../elsewhere root/a; ln -s .. root/b/up");
  TextList found = {0};
  Error err;
  const char *root = path_join(scratch->arena, scratch->folder, "root");
  assert_true(folder_find(root, ".class", scratch->arena, &found, &err));
  assert_int_equal(found.count, 2);
  assert_string_equal(found.items[0], "a/A.class");
  assert_string_equal(found.items[1], "b/B.class");
}

static void refuses_a_pipe_without_waiting(void **state) {
  Scratch *scratch = *state;
  scratch_run(scratch, "mkfifo pipe");
  Bytes content;
  Error err;
  const char *path = path_join(scratch->arena, scratch->folder, "pipe");
  assert_false(file_read(path, scratch->arena, &content, &err));
  assert_contains(err.message, "pipe': not a regular file");
}

static void a_sibling_with_a_longer_name_is_outside(void **state) {
  (void)state;
  assert_null(path_inside("/srv/shop2/pom.xml", "/srv/shop"));
  assert_string_equal(path_inside("/srv/shop/pom.xml", "/srv/shop"), "pom.xml");
  assert_string_equal(path_inside("/srv/shop", "/srv/shop"), ".");
  assert_string_equal(path_inside("/srv", "/"), "srv");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(finds_files_through_links_but_not_in_circles),
      SCRATCH_TEST(refuses_a_pipe_without_waiting),
      cmocka_unit_test(a_sibling_with_a_longer_name_is_outside),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
