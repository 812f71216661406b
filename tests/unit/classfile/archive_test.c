#include "classfile/archive.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "fixture.h"
#include "packer.h"

enum { MUTATION_COUNT = 1000 };

#define CONTENT "the content of B"

static Archive *open_archive(Scratch *scratch, const char *name) {
  Archive *archive = NULL;
  Error err;
  if (!archive_open(path_join(scratch->arena, scratch->folder, name), scratch->arena, &archive,
                    &err))
    fail_msg("%s", err.message);
  return archive;
}

// Returns NULL for a missing file.
static const char *read_text(Scratch *scratch, Archive *archive, const char *name) {
  Bytes bytes;
  Error err;
  assert_true(archive_read(archive, name, scratch->arena, &bytes, &err));
  return bytes.data ? text_slice(scratch->arena, (const char *)bytes.data, bytes.size) : NULL;
}

static TextList list_classes(Scratch *scratch, Archive *archive) {
  TextList names = {0};
  Error err;
  assert_true(archive_list(archive, ".class", scratch->arena, &names, &err));
  return names;
}

static bool read_all(const char *path, Error *err) {
  Arena *arena = arena_new();
  Archive *archive;
  TextList names = {0};
  Bytes bytes;
  bool ok =
      archive_open(path, arena, &archive, err) && archive_list(archive, "", arena, &names, err);
  LIST_EACH (name, names)
    ok = ok && archive_read(archive, *name, arena, &bytes, err);
  arena_free(arena);
  return ok;
}

static void assert_refused(Scratch *scratch, Bytes archive, const char *cause) {
  const char *path = fixture_save(scratch, "broken", archive);
  Error err;
  assert_false(read_all(path, &err));
  assert_contains(err.message, path);
  assert_contains(err.message, cause);
}

static Bytes jar_of(Scratch *scratch, PackedFile file) {
  return pack_jar(scratch->arena, &file, 1);
}

static void folders_and_jars_look_alike(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "out/a/B.class", CONTENT);
  scratch_write(scratch, "out/A.class", "");
  scratch_write(scratch, "out/notes.txt", "");
  scratch_write(scratch, "outside", "");
  scratch_run(scratch, "jar cf plain.jar -C out .; "
                       "{ echo '#!/bin/sh'; cat plain.jar; } > launcher.jar");
  static const char *const paths[] = {"out", "plain.jar", "launcher.jar"};
  for (size_t i = 0; i < COUNT_OF(paths); i++) {
    Archive *archive = open_archive(scratch, paths[i]);
    TextList names = list_classes(scratch, archive);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "A.class");
    assert_string_equal(read_text(scratch, archive, names.items[1]), CONTENT);
    assert_string_equal(read_text(scratch, archive, "A.class"), "");
    assert_null(read_text(scratch, archive, "Missing.class"));
    assert_null(read_text(scratch, archive, "a"));
    assert_null(read_text(scratch, archive, "../outside"));
  }
}

static void a_jar_may_have_no_entries(void **state) {
  Scratch *scratch = *state;
  fixture_save(scratch, "empty.jar", pack_jar(scratch->arena, NULL, 0));
  assert_int_equal(list_classes(scratch, open_archive(scratch, "empty.jar")).count, 0);
}

static void the_later_of_two_entries_wins_as_in_the_jvm(void **state) {
  Scratch *scratch = *state;
  PackedFile files[] = {{"A.class", .content = bytes_of_text("first")},
                        {"A.class", .content = bytes_of_text("second")}};
  fixture_save(scratch, "twice.jar", pack_jar(scratch->arena, files, 2));
  Archive *archive = open_archive(scratch, "twice.jar");
  assert_int_equal(list_classes(scratch, archive).count, 1);
  assert_string_equal(read_text(scratch, archive, "A.class"), "second");
}

static void refuses_what_is_no_archive(void **state) {
  Scratch *scratch = *state;
  assert_refused(scratch, bytes_of_text(""), "the file is empty");
  assert_refused(scratch, bytes_of_text("<html>404 Not Found, and no jar</html>"), "not a jar");
  scratch_run(scratch, "mkfifo pipe");
  Error err;
  assert_false(read_all(path_join(scratch->arena, scratch->folder, "pipe"), &err));
  assert_contains(err.message, "pipe': not a regular file");
  assert_false(read_all(path_join(scratch->arena, scratch->folder, "missing.jar"), &err));
  assert_contains(err.message, "missing.jar': No such file");
}

static void refuses_a_jar_cut_anywhere_even_after_a_nested_jar(void **state) {
  Scratch *scratch = *state;
  Bytes inner = jar_of(scratch, (PackedFile){"B.class", .content = bytes_of_text(CONTENT)});
  Bytes outer = jar_of(scratch, (PackedFile){"inner.jar", .content = inner});
  for (size_t size = 0; size < outer.size; size++)
    assert_refused(scratch, (Bytes){outer.data, size}, "cannot open");
}

static void refuses_entries_that_are_not_as_declared(void **state) {
  Scratch *scratch = *state;
  Bytes content = bytes_of_text(CONTENT);
  Bytes jar = jar_of(scratch, (PackedFile){"B.class", .content = content});
  *(char *)memmem(jar.data, jar.size, content.data, content.size) = 'T';
  assert_refused(scratch, jar, "cannot read 'B.class'");
  assert_refused(scratch, jar, "CRC error");
  assert_refused(scratch, jar_of(scratch, (PackedFile){"B", content, 3, true}), "cannot read");
  assert_refused(scratch, jar_of(scratch, (PackedFile){"B", content, 99, true}), "cannot read");
  assert_refused(scratch, jar_of(scratch, (PackedFile){"B", content, FILE_SIZE_LIMIT + 1, true}),
                 "larger than 256 MiB");
}

static void refuses_a_class_or_manifest_that_expands_too_far(void **state) {
  Scratch *scratch = *state;
  Bytes content = bytes_of_text(CONTENT);
  assert_refused(scratch, jar_of(scratch, (PackedFile){"B.class", content, (32 << 20) + 1, true}),
                 "larger than 32 MiB");
  assert_refused(scratch,
                 jar_of(scratch, (PackedFile){"META-INF/MANIFEST.MF", content, 17 << 20, true}),
                 "larger than 16 MiB");
}

static void refuses_a_jar_that_expands_too_far_in_total(void **state) {
  Scratch *scratch = *state;
  PackedFile files[5];
  for (size_t i = 0; i < COUNT_OF(files); i++)
    files[i] = (PackedFile){text_format(scratch->arena, "%zu", i), bytes_of_text(CONTENT),
                            FILE_SIZE_LIMIT, true};
  assert_refused(scratch, pack_jar(scratch->arena, files, 5), "expands to more than 1 GiB");
  fixture_save(scratch, "at-limit.jar", pack_jar(scratch->arena, files, 4));
  open_archive(scratch, "at-limit.jar");
}

static void a_large_jar_may_expand_in_proportion(void **state) {
  Scratch *scratch = *state;
  Bytes content = {arena_alloc(scratch->arena, 12 << 20, 1), 12 << 20};
  PackedFile file = {"native.so", content, 1100 << 20, false};
  fixture_save(scratch, "large.jar", jar_of(scratch, file));
  open_archive(scratch, "large.jar");
  file.claimed_size = 1300 << 20;
  assert_refused(scratch, jar_of(scratch, file), "more than 100 times its size");
}

static void refuses_too_many_entries_before_reading_them(void **state) {
  Scratch *scratch = *state;
  // A zip64 end record that counts 2^20 entries, and its locator.
  uint8_t zip64[56 + 20] = {'P', 'K', 6, 6, [34] = 0x10, [56] = 'P', 'K', 6, 7};
  Bytes end = pack_jar(scratch->arena, NULL, 0);
  Buffer jar = {.arena = scratch->arena};
  buffer_add(&jar, zip64, sizeof zip64);
  buffer_add(&jar, end.data, end.size);
  assert_refused(scratch, buffer_bytes(&jar), "more than 1000000 entries");
}

static void reads_plain_and_zipped_module_images(void **state) {
  Scratch *scratch = *state;
  static const char *const methods[] = {NULL, "zip"};
  for (size_t i = 0; i < COUNT_OF(methods); i++) {
    const char *name = text_format(scratch->arena, "modules-%zu", i);
    fixture_save(scratch, name, pack_image(scratch->arena, bytes_of_text(CONTENT), methods[i]));
    Archive *image = open_archive(scratch, name);
    TextList names = list_classes(scratch, image);
    assert_true(text_list_has(&names, "a/B.class"));
    assert_string_equal(read_text(scratch, image, "a/B.class"), CONTENT);
    assert_null(read_text(scratch, image, "other/B.class"));
  }
}

static void refuses_broken_module_images(void **state) {
  Scratch *scratch = *state;
  assert_refused(scratch, pack_image(scratch->arena, bytes_of_text(CONTENT), "compact-cp"),
                 "compressed with 'compact-cp'");
  Bytes image = pack_image(scratch->arena, bytes_of_text(CONTENT), "zip");
  for (size_t size = 4; size < image.size; size++)
    assert_refused(scratch, (Bytes){image.data, size}, "truncated or damaged");
}

static void survives_many_mutations(void **state) {
  Scratch *scratch = *state;
  Bytes originals[] = {jar_of(scratch, (PackedFile){"B.class", bytes_of_text(CONTENT), 0, true}),
                       pack_image(scratch->arena, bytes_of_text(CONTENT), "zip")};
  uint64_t seed = 1;
  for (size_t i = 0; i < COUNT_OF(originals); i++) {
    int refused = 0;
    Error err;
    for (int round = 0; round < MUTATION_COUNT; round++) {
      Bytes mutant = fixture_mutate(scratch->arena, originals[i], &seed);
      refused += !read_all(fixture_save(scratch, "mutant", mutant), &err);
    }
    assert_in_range(refused, MUTATION_COUNT / 4, MUTATION_COUNT - 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(folders_and_jars_look_alike),
      SCRATCH_TEST(a_jar_may_have_no_entries),
      SCRATCH_TEST(the_later_of_two_entries_wins_as_in_the_jvm),
      SCRATCH_TEST(refuses_what_is_no_archive),
      SCRATCH_TEST(refuses_a_jar_cut_anywhere_even_after_a_nested_jar),
      SCRATCH_TEST(refuses_entries_that_are_not_as_declared),
      SCRATCH_TEST(refuses_a_class_or_manifest_that_expands_too_far),
      SCRATCH_TEST(refuses_a_jar_that_expands_too_far_in_total),
      SCRATCH_TEST(a_large_jar_may_expand_in_proportion),
      SCRATCH_TEST(refuses_too_many_entries_before_reading_them),
      SCRATCH_TEST(reads_plain_and_zipped_module_images),
      SCRATCH_TEST(refuses_broken_module_images),
      SCRATCH_TEST(survives_many_mutations),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
