#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "store/fixture.h"

static Blob blob_of(Bytes content) {
  return (Blob){digest_of(content), content};
}

static void write_and_close(Scratch *scratch, const char *content) {
  Store *store;
  Error err;
  Blob blob = blob_of(bytes_of_text(content));
  assert_true(store_open(fixture_folder(scratch), &store, &err));
  assert_true(store_put_blobs(store, &blob, 1, &err));
  store_close(store);
}

// Overwrites the byte `offset` after each occurrence of `text` in the data file.
static void patch(Scratch *scratch, const char *text, size_t offset, char byte) {
  const char *path = path_join(scratch->arena, fixture_folder(scratch), "data.mdb");
  Bytes data;
  Error err;
  assert_true(file_read(path, scratch->arena, &data, &err));
  FILE *file = fopen(path, "r+");
  for (size_t at = 0; at + strlen(text) <= data.size; at++)
    if (memcmp(data.data + at, text, strlen(text)) == 0) {
      fseek(file, (long)(at + offset), SEEK_SET);
      fputc(byte, file);
    }
  assert_int_equal(fclose(file), 0);
}

static void blobs_outlive_the_process_and_an_empty_one_is_no_miss(void **state) {
  Scratch *scratch = *state;
  write_and_close(scratch, "class");
  write_and_close(scratch, "");
  Store *store = fixture_open(scratch);
  Bytes out;
  Error err;
  assert_true(store_get_blob(store, digest_of(bytes_of_text("class")), scratch->arena, &out, &err));
  assert_true(bytes_equal(out, bytes_of_text("class")));
  assert_true(store_get_blob(store, digest_of(bytes_of_text("")), scratch->arena, &out, &err));
  assert_non_null(out.data);
  assert_true(store_get_blob(store, (Digest){0}, scratch->arena, &out, &err));
  assert_null(out.data);
}

static void a_damaged_value_is_an_error(void **state) {
  Scratch *scratch = *state;
  write_and_close(scratch, "precious");
  patch(scratch, "precious", 3, '?');
  Bytes out;
  Error err;
  assert_false(store_get_blob(fixture_open(scratch), digest_of(bytes_of_text("precious")),
                              scratch->arena, &out, &err));
  assert_int_equal(err.kind, ERROR_STORE);
  assert_contains(err.message, "is damaged");
}

static void a_newer_format_is_refused_untouched(void **state) {
  Scratch *scratch = *state;
  write_and_close(scratch, "class");
  patch(scratch, "format1", strlen("format"), '2');
  Digest before = fixture_data_digest(scratch);
  Store *store;
  Error err;
  assert_false(store_open(fixture_folder(scratch), &store, &err));
  assert_contains(err.message, "has format 2");
  assert_true(digest_equal(before, fixture_data_digest(scratch)));
}

static void a_file_that_is_no_store_is_refused(void **state) {
  Scratch *scratch = *state;
  scratch_run(scratch, "mkdir store; seq 10000 >store/data.mdb");
  Store *store;
  Error err;
  assert_false(store_open(fixture_folder(scratch), &store, &err));
  assert_int_equal(err.kind, ERROR_STORE);
  assert_contains(err.message, fixture_folder(scratch));
}

static void records_come_latest_first_and_chunks_in_order(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  Winnow__Recording *recording = fixture_recording(scratch->arena, "r", (Digest){0}, 1), *stored;
  const char *tests[] = {"T#b", "T#a", "T#b", "T#ab"};
  for (size_t i = 0; i < COUNT_OF(tests); i++)
    fixture_append(scratch, store, recording, tests[i], PASSED, (int64_t)i);
  RecordList records = fixture_records(scratch, store, "T#b");
  assert_int_equal(records.count, 2);
  assert_int_equal(records.items[0]->time_micros, 2);

  Error err;
  assert_true(store_latest_records(store, SUITE, scratch->arena, &records, &err));
  assert_int_equal(records.count, 3);
  assert_string_equal(records.items[0]->test->name, "T#a");
  assert_int_equal(records.items[2]->time_micros, 2);
  assert_true(store_latest_records(store, (Digest){0}, scratch->arena, &records, &err));
  assert_int_equal(records.count, 0);

  ChunkList chunks;
  assert_true(
      store_get_recording(store, bytes_of_text("r"), scratch->arena, &stored, &chunks, &err));
  assert_int_equal(chunks.count, 4);
  for (size_t i = 0; i < chunks.count; i++)
    assert_int_equal(chunks.items[i]->looks[0], i);
  StoreSize size;
  assert_true(store_size(store, &size, &err));
  assert_int_equal(size.records, 4);
}

static void a_test_name_may_have_any_length(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  const char *name = text_format(scratch->arena, "T#%020000d", 1);
  fixture_append(scratch, store, fixture_recording(scratch->arena, "r", (Digest){0}, 1), name,
                 PASSED, 1);
  assert_int_equal(fixture_records(scratch, store, name).count, 1);
  name = text_format(scratch->arena, "T#%020000d", 2);
  assert_int_equal(fixture_records(scratch, store, name).count, 0);
}

static void a_dropped_recording_takes_no_more_chunks(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  Winnow__Recording *dropped = fixture_recording(scratch->arena, "r", (Digest){0}, 1);
  fixture_append(scratch, store, dropped, "T#a", PASSED, 1);
  fixture_append(scratch, store, fixture_recording(scratch->arena, "r2", (Digest){0}, 2), "T#a",
                 PASSED, 2);
  Error err;
  assert_true(store_drop_recording(store, bytes_of_text("r"), &err));
  assert_false(fixture_try_append(scratch->arena, store, dropped, "T#a", PASSED, 3, &err));
  assert_int_equal(err.kind, ERROR_STALE);
  assert_false(fixture_has_recording(scratch, store, "r"));
  assert_true(fixture_has_recording(scratch, store, "r2"));
  assert_int_equal(fixture_records(scratch, store, "T#a").count, 1);
}

static bool give_one(void *calls, Digest digest, Arena *arena, Bytes *out, Error *err) {
  (void)digest, (void)arena;
  *out = bytes_of_text("one");
  return ++*(int *)calls == 1 || error_set(err, ERROR_STALE, "it changed");
}

static void a_snapshot_is_stored_whole_or_not_at_all(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  Digest one = digest_of(bytes_of_text("one")), two = digest_of(bytes_of_text("two")), id;
  Winnow__Snapshot *snapshot = MESSAGE_NEW(scratch->arena, snapshot);
  MESSAGE_PUSH(scratch->arena, snapshot, classes, MESSAGE_NEW(scratch->arena, snapshot_class));
  snapshot->classes[0]->digest = field_of_bytes(scratch->arena, digest_bytes(&one));
  snapshot->classes[0]->source_digest = field_of_bytes(scratch->arena, digest_bytes(&two));
  Error err;
  assert_false(store_put_snapshot(store, snapshot, give_one, &(int){0}, &id, &err));
  assert_string_equal(err.message, "it changed");
  assert_false(fixture_has_content(store, "one"));
  assert_true(store_get_snapshot(store, id, scratch->arena, &snapshot, &err));
  assert_null(snapshot);
}

static void a_checkout_has_one_launch_for_each_suite(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  Error err;
  char *names[] = {"b", "a", "b"};
  Winnow__Launch *launch = MESSAGE_NEW(scratch->arena, launch);
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    launch->suite_name = names[i];
    assert_true(store_put_launch(store, "/srv/shop", launch, &err));
  }
  LaunchList launches;
  assert_true(store_get_launches(store, "/srv/shop", scratch->arena, &launches, &err));
  assert_int_equal(launches.count, 2);
  assert_string_equal(launches.items[0]->suite_name, "a");
  assert_true(store_get_launches(store, "/srv/sho", scratch->arena, &launches, &err));
  assert_int_equal(launches.count, 0);
}

static Digest identify(Store *store, const char *first, const char *second) {
  const char *marks[] = {first, second};
  Digest id;
  Error err;
  assert_true(store_identify(store, (TextList){marks, 2, 2}, &id, &err));
  return id;
}

static void the_first_known_mark_decides(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  Digest shop = identify(store, "a", "b"), till = identify(store, "x", "y");
  assert_false(digest_equal(shop, till));
  assert_true(digest_equal(identify(store, "c", "b"), shop));
  Digest before = fixture_data_digest(scratch);
  assert_true(digest_equal(identify(store, "c", "x"), shop));
  assert_true(digest_equal(identify(store, "x", "c"), till));
  assert_true(digest_equal(before, fixture_data_digest(scratch)));
}

enum { WRITERS = 4, BLOBS_EACH = 10, BLOB_SIZE = 4 << 20 };

typedef struct Writer {
  Store *store;
  pthread_t thread;
  int number, verified;
} Writer;

static void *write_and_read(void *argument) {
  Writer *writer = argument;
  for (int i = 0; i < BLOBS_EACH; i++) {
    Arena *arena = arena_new();
    uint8_t *content = arena_alloc(arena, BLOB_SIZE, 1);
    memset(content, writer->number * BLOBS_EACH + i, BLOB_SIZE);
    Blob blob = blob_of((Bytes){content, BLOB_SIZE});
    Bytes out;
    Error err;
    writer->verified += store_put_blobs(writer->store, &blob, 1, &err) &&
                        store_get_blob(writer->store, blob.digest, arena, &out, &err) &&
                        bytes_equal(out, blob.content);
    arena_free(arena);
  }
  return NULL;
}

static void the_map_grows_while_threads_use_it(void **state) {
  Store *store = fixture_open(*state);
  Writer writers[WRITERS];
  for (int i = 0; i < WRITERS; i++) {
    writers[i] = (Writer){.store = store, .number = i};
    assert_int_equal(pthread_create(&writers[i].thread, NULL, write_and_read, &writers[i]), 0);
  }
  for (int i = 0; i < WRITERS; i++)
    pthread_join(writers[i].thread, NULL);
  for (int i = 0; i < WRITERS; i++)
    assert_int_equal(writers[i].verified, BLOBS_EACH);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(blobs_outlive_the_process_and_an_empty_one_is_no_miss),
      SCRATCH_TEST(a_damaged_value_is_an_error),
      SCRATCH_TEST(a_newer_format_is_refused_untouched),
      SCRATCH_TEST(a_file_that_is_no_store_is_refused),
      SCRATCH_TEST(records_come_latest_first_and_chunks_in_order),
      SCRATCH_TEST(a_test_name_may_have_any_length),
      SCRATCH_TEST(a_dropped_recording_takes_no_more_chunks),
      SCRATCH_TEST(a_snapshot_is_stored_whole_or_not_at_all),
      SCRATCH_TEST(a_checkout_has_one_launch_for_each_suite),
      SCRATCH_TEST(the_first_known_mark_decides),
      SCRATCH_TEST(the_map_grows_while_threads_use_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
