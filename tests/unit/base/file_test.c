#include "base/file.h"
#include "base/text.h"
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

static const char *refusal_to_read(Scratch *scratch, const char *name) {
  Bytes content;
  Error err;
  assert_false(
      file_read(path_join(scratch->arena, scratch->folder, name), scratch->arena, &content, &err));
  return text_copy(scratch->arena, err.message);
}

static void refuses_a_device_that_never_ends(void **state) {
  scratch_run(*state, "ln -s /dev/zero A.java");
  assert_contains(refusal_to_read(*state, "A.java"), "A.java': not a regular file");
}

static void each_kind_of_file_has_a_limit(void **state) {
  Scratch *scratch = *state;
  scratch_run(scratch, "truncate -s 33554433 A.java A.class; truncate -s 16777217 MANIFEST.MF;"
                       "truncate -s 268435457 data; truncate -s 33554432 B.java");
  assert_contains(refusal_to_read(scratch, "A.java"), "A.java': larger than 32 MiB");
  assert_contains(refusal_to_read(scratch, "A.class"), "A.class': larger than 32 MiB");
  assert_contains(refusal_to_read(scratch, "MANIFEST.MF"), "MANIFEST.MF': larger than 16 MiB");
  assert_contains(refusal_to_read(scratch, "data"), "data': larger than 256 MiB");
  Bytes content;
  Error err;
  const char *path = path_join(scratch->arena, scratch->folder, "B.java");
  assert_true(file_read(path, scratch->arena, &content, &err));
}

static void folders_may_be_nested_only_so_deep(void **state) {
  Scratch *scratch = *state;
  Buffer deepest = {.arena = scratch->arena};
  for (int i = 0; i < FOLDER_DEPTH_LIMIT; i++)
    buffer_format(&deepest, "d/");
  scratch_write(scratch, path_join(scratch->arena, buffer_text(&deepest), "A.class"), "");
  TextList found = {0}, still_found = {0};
  Error err;
  assert_true(folder_find(scratch->folder, ".class", scratch->arena, &found, &err));
  scratch_run(scratch, "mkdir %s/d", buffer_text(&deepest));
  assert_false(folder_find(scratch->folder, ".class", scratch->arena, &still_found, &err));
  assert_contains(err.message, scratch->folder);
  assert_contains(err.message, "nested more than 256 deep");
  assert_int_equal(found.count, 1);
  assert_int_equal(still_found.count, 1);
}

static void links_that_multiply_routes_are_refused(void **state) {
  Scratch *scratch = *state;
  scratch_run(scratch, "mkdir 30; for i in $(seq 0 29); do mkdir $i;"
                       "ln -s ../$((i + 1)) $i/a; ln -s ../$((i + 1)) $i/b; done");
  TextList found = {0};
  Error err;
  const char *root = path_join(scratch->arena, scratch->folder, "0");
  assert_false(folder_find(root, "", scratch->arena, &found, &err));
  assert_contains(err.message, "0': links lead by more than 256 routes");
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
      SCRATCH_TEST(refuses_a_device_that_never_ends),
      SCRATCH_TEST(each_kind_of_file_has_a_limit),
      SCRATCH_TEST(folders_may_be_nested_only_so_deep),
      SCRATCH_TEST(links_that_multiply_routes_are_refused),
      cmocka_unit_test(a_sibling_with_a_longer_name_is_outside),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
