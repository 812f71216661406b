#include "store/fixture.h"

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"

const Digest SUITE = {{1}};

const char *fixture_folder(Scratch *scratch) {
  return path_join(scratch->arena, scratch->folder, "store");
}

static void close_store(void *store) {
  store_close(store);
}

Store *fixture_open(Scratch *scratch) {
  Store *store = NULL;
  Error err;
  if (!store_open(fixture_folder(scratch), &store, &err))
    fail_msg("%s", err.message);
  arena_defer(scratch->arena, close_store, store);
  return store;
}

Digest fixture_data_digest(Scratch *scratch) {
  Bytes data;
  Error err;
  assert_true(file_read(path_join(scratch->arena, fixture_folder(scratch), "data.mdb"),
                        scratch->arena, &data, &err));
  return digest_of(data);
}

static bool give_text(void *text, Digest digest, Arena *arena, Bytes *out, Error *err) {
  (void)digest, (void)arena, (void)err;
  *out = bytes_of_text(text);
  return true;
}

Digest fixture_snapshot(Scratch *scratch, Store *store, const char *content) {
  Arena *arena = scratch->arena;
  Digest digest = digest_of(bytes_of_text(content)), id;
  Winnow__Snapshot *snapshot = MESSAGE_NEW(arena, snapshot);
  MESSAGE_PUSH(arena, snapshot, classes, MESSAGE_NEW(arena, snapshot_class));
  snapshot->classes[0]->digest = field_of_bytes(arena, digest_bytes(&digest));
  Error err;
  assert_true(store_put_snapshot(store, snapshot, give_text, (void *)content, &id, &err));
  return id;
}

Winnow__Recording *fixture_recording(Arena *arena, const char *id, Digest snapshot, int64_t time) {
  Winnow__Recording *recording = MESSAGE_NEW(arena, recording);
  recording->id = field_of_bytes(arena, bytes_of_text(id));
  recording->suite = field_of_bytes(arena, digest_bytes(&SUITE));
  recording->snapshot = field_of_bytes(arena, digest_bytes(&snapshot));
  recording->time_micros = time;
  return recording;
}

bool fixture_try_append(Arena *arena, Store *store, const Winnow__Recording *recording,
                        const char *test, Winnow__Outcome outcome, int64_t time, Error *err) {
  Winnow__RecordingChunk *chunk = MESSAGE_NEW(arena, recording_chunk);
  MESSAGE_PUSH(arena, chunk, looks, (uint32_t)time);
  RecordList records = {0};
  if (test) {
    Winnow__Record *record = MESSAGE_NEW(arena, record);
    record->test = MESSAGE_NEW(arena, test);
    record->test->name = text_copy(arena, test);
    record->recording = recording->id;
    record->outcome = outcome;
    record->time_micros = time;
    LIST_PUSH(arena, &records, record);
  }
  return store_append(store, recording, chunk, records, err);
}

void fixture_append(Scratch *scratch, Store *store, const Winnow__Recording *recording,
                    const char *test, Winnow__Outcome outcome, int64_t time) {
  Error err;
  if (!fixture_try_append(scratch->arena, store, recording, test, outcome, time, &err))
    fail_msg("%s", err.message);
}

RecordList fixture_records(Scratch *scratch, Store *store, const char *test) {
  RecordList records;
  Error err;
  assert_true(store_get_records(store, SUITE, test, scratch->arena, &records, &err));
  return records;
}

bool fixture_has_recording(Scratch *scratch, Store *store, const char *id) {
  Winnow__Recording *recording;
  ChunkList chunks;
  Error err;
  assert_true(
      store_get_recording(store, bytes_of_text(id), scratch->arena, &recording, &chunks, &err));
  assert_int_equal(chunks.count > 0, recording != NULL);
  return recording != NULL;
}

bool fixture_has_content(Store *store, const char *content) {
  bool has;
  Error err;
  assert_true(store_has_blob(store, digest_of(bytes_of_text(content)), &has, &err));
  return has;
}
