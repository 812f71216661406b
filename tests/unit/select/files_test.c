#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "select/suite/files.h"
#include "select/suite/files_memo.h"
#include "support/scratch.h"

#define KIND WINNOW__FACT__KIND__FILE_KIND
#define SIZE WINNOW__FACT__KIND__FILE_SIZE
#define CONTENT WINNOW__FACT__KIND__FILE_CONTENT

static void free_cache(void *cache) {
  file_cache_free(cache);
}

static FileCache *new_cache(Scratch *scratch) {
  FileCache *cache = file_cache_new();
  arena_defer(scratch->arena, free_cache, cache);
  return cache;
}

static void sees_a_rewrite_of_the_same_size_and_time(void **state) {
  Scratch *scratch = *state;
  FileCache *cache = new_cache(scratch);
  for (int i = 0; i < 8; i++) {
    const char *text = text_format(scratch->arena, "version %d", i);
    const char *path = scratch_write(scratch, "A.class", text);
    scratch_run(scratch, "touch -d @1700000000 A.class");
    if (i % 2)
      usleep(80 * 1000); // Long enough for the digest to be remembered.
    for (int look = 0; look < 2; look++) {
      FileState file;
      Error err;
      assert_true(file_cache_state(cache, path, &file, &err));
      assert_true(digest_equal(file.digest, digest_of(bytes_of_text(text))));
      assert_int_equal(file.modified.tv_sec, 1700000000);
    }
  }
}

static Bytes value_of(Scratch *scratch, Winnow__Fact__Kind kind, const char *name) {
  return file_cache_value(new_cache(scratch), kind,
                          path_join(scratch->arena, scratch->folder, name), scratch->arena);
}

static void assert_value(Bytes value, const char *start, const char *hashed, size_t size) {
  Digest digest = digest_of((Bytes){(const uint8_t *)hashed, size});
  assert_int_equal(value.size, strlen(start) + (hashed ? sizeof digest : 0));
  assert_memory_equal(value.data, start, strlen(start));
  if (hashed)
    assert_memory_equal(value.data + 1, digest.bytes, sizeof digest);
}

static void gives_the_values_of_file_facts(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "data/b", "twelve bytes");
  scratch_run(scratch, "ln -s b data/a; ln -s nowhere dangling");
  assert_value(value_of(scratch, KIND, "dangling"), "-", NULL, 0);
  assert_value(value_of(scratch, CONTENT, "data/b/below"), "-", NULL, 0);
  assert_value(value_of(scratch, KIND, "data/a"), "f", NULL, 0);
  assert_value(value_of(scratch, SIZE, "data/a"), "f12", NULL, 0);
  assert_value(value_of(scratch, SIZE, "data"), "d", NULL, 0);
  assert_value(value_of(scratch, CONTENT, "data/a"), "f", "twelve bytes", 12);
  assert_value(value_of(scratch, CONTENT, "data"), "d", "a\0b", 4);
}

static void never_opens_a_pipe(void **state) {
  Scratch *scratch = *state;
  scratch_run(scratch, "mkfifo pipe");
  assert_value(value_of(scratch, CONTENT, "pipe"), "o", NULL, 0);
  Digest digest;
  Error err;
  assert_false(file_cache_digest(
      new_cache(scratch), path_join(scratch->arena, scratch->folder, "pipe"), &digest, &err));
  assert_contains(err.message, "pipe': not a regular file");
}

static void a_memo_forgets_only_what_is_not_used(void **state) {
  Scratch *scratch = *state;
  Memo *memo = memo_new(4096);
  Bytes used = bytes_of_text("used"), idle = bytes_of_text("idle");
  memo_put(memo, used, used);
  memo_put(memo, idle, idle);
  for (int i = 0; i < 200; i++) {
    memo_put(memo, bytes_of_text(text_format(scratch->arena, "%d", i)), idle);
    assert_true(bytes_equal(memo_get(memo, used, scratch->arena), used));
  }
  assert_null(memo_get(memo, idle, scratch->arena).data);
  memo_free(memo);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(sees_a_rewrite_of_the_same_size_and_time),
      SCRATCH_TEST(gives_the_values_of_file_facts),
      SCRATCH_TEST(never_opens_a_pipe),
      SCRATCH_TEST(a_memo_forgets_only_what_is_not_used),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
