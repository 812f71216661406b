#include "store/records.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/message.h"
#include "store/traces.h"

enum {
  DIGEST_SIZE = sizeof(Digest),
  TEST_PREFIX_SIZE = 2 * DIGEST_SIZE, // Suite and test.
  RECORD_KEY_SIZE = TEST_PREFIX_SIZE + KEY_NUMBER_SIZE,
  MOMENT_PREFIX_SIZE = DIGEST_SIZE + KEY_NUMBER_SIZE, // Suite and time.
};

// Longer than any JVM that could still send chunks of a removed recording.
static const int64_t REMEMBER_REMOVED_MICROS = 7 * MICROS_PER_DAY;

Bytes records_test_prefix(Arena *arena, Bytes suite, const char *test) {
  return key_join(arena, suite, key_of_text(arena, test));
}

// Of a recording's chunks and record keys. The length keeps one id from being a prefix of another.
static Bytes recording_prefix(Arena *arena, Bytes id) {
  uint8_t length = (uint8_t)id.size;
  return key_join(arena, (Bytes){&length, 1}, id);
}

// The key in SHELF_RECORD_KEYS that leads from a recording to one of its records.
static Bytes link_key(Arena *arena, Bytes recording, Bytes record_key) {
  Bytes serial = {record_key.data + TEST_PREFIX_SIZE, KEY_NUMBER_SIZE};
  return key_join(arena, recording_prefix(arena, recording), serial);
}

static Bytes timeline_key(Arena *arena, const Winnow__Recording *recording) {
  Bytes time = key_of_number(arena, recording->time_micros);
  return key_join(arena, key_join(arena, bytes_of_field(recording->suite), time),
                  bytes_of_field(recording->id));
}

Winnow__Recording *records_header(Txn *txn, Bytes id, Arena *arena) {
  return txn_get_message(txn, SHELF_RECORDINGS, id, &winnow__recording__descriptor, arena);
}

static Winnow__Record *get_record(Txn *txn, Bytes key, Arena *arena) {
  Winnow__Record *record =
      txn_get_message(txn, SHELF_RECORDS, key, &winnow__record__descriptor, arena);
  if (!record || (record->test && key.size == RECORD_KEY_SIZE))
    return record;
  txn_damaged(txn);
  return NULL;
}

bool records_any(Txn *txn, Bytes id) {
  Bytes prefix = recording_prefix(txn->arena, id);
  return txn_first_key(txn, SHELF_RECORD_KEYS, prefix, prefix).data != NULL;
}

static KeyList record_keys(Txn *txn, Bytes id) {
  KeyList keys = txn_keys(txn, SHELF_RECORD_KEYS, recording_prefix(txn->arena, id), txn->arena);
  LIST_EACH (key, keys) {
    Bytes target = txn_get(txn, SHELF_RECORD_KEYS, *key);
    *key = bytes_copy(txn->arena, target.data, target.size);
  }
  return keys;
}

KeyList records_chunk_keys(Txn *txn, Bytes id) {
  return txn_keys(txn, SHELF_CHUNKS, recording_prefix(txn->arena, id), txn->arena);
}

void records_detach(Txn *txn, const Winnow__Recording *recording) {
  Bytes id = bytes_of_field(recording->id);
  KeyList keys = record_keys(txn, id);
  LIST_EACH (key, keys)
    txn_delete(txn, SHELF_RECORDS, *key);
  txn_delete_all(txn, SHELF_RECORD_KEYS, recording_prefix(txn->arena, id));
  txn_delete(txn, SHELF_TIMELINE, timeline_key(txn->arena, recording));
}

void records_remove(Txn *txn, Bytes id) {
  const Winnow__Recording *recording = records_header(txn, id, txn->arena);
  if (!recording)
    return;
  records_detach(txn, recording);
  txn_delete_all(txn, SHELF_CHUNKS, recording_prefix(txn->arena, id));
  txn_delete(txn, SHELF_RECORDINGS, id);
  txn_put_number(txn, SHELF_REMOVED, id, clock_micros() + REMEMBER_REMOVED_MICROS);
}

void records_remove_if_superseded(Txn *txn, Bytes id) {
  if (records_any(txn, id))
    return;
  traces_note_had(txn, id, records_chunk_keys(txn, id).count);
  records_remove(txn, id);
}

void records_delete(Txn *txn, Bytes key, const Winnow__Record *record, Arena *arena) {
  txn_delete(txn, SHELF_RECORDS, key);
  txn_delete(txn, SHELF_RECORD_KEYS, link_key(arena, bytes_of_field(record->recording), key));
}

static void remove_record(Txn *txn, Bytes key, const Winnow__Record *record) {
  records_delete(txn, key, record, txn->arena);
  if (!records_any(txn, bytes_of_field(record->recording)))
    records_remove(txn, bytes_of_field(record->recording));
}

// When recordings overlap, the order of storing and that of the clock may differ. A pass that is
// earlier by either must not come to look like the test's last word, now or by an import.
static void remove_earlier_passes(Txn *txn, Bytes failure_key, int64_t time_micros, Arena *arena) {
  Bytes test = {failure_key.data, TEST_PREFIX_SIZE};
  KeyList keys = txn_keys(txn, SHELF_RECORDS, test, arena);
  int64_t floor = time_micros;
  LIST_EACH (key, keys) {
    const Winnow__Record *record = get_record(txn, *key, arena);
    if (record && record->outcome == WINNOW__OUTCOME__OUTCOME_PASSED &&
        (memcmp(key->data, failure_key.data, RECORD_KEY_SIZE) > 0 ||
         record->time_micros < time_micros)) {
      floor = record->time_micros > floor ? record->time_micros : floor;
      remove_record(txn, *key, record);
    }
  }
  traces_raise_floor(txn, test, floor, arena);
}

static void expire_record(Txn *txn, Bytes key) {
  Arena *arena = arena_new();
  const Winnow__Record *record = get_record(txn, key, arena);
  if (record && record->outcome != WINNOW__OUTCOME__OUTCOME_PASSED)
    remove_earlier_passes(txn, key, record->time_micros, arena);
  if (record)
    remove_record(txn, key, record);
  arena_free(arena);
}

void records_expire(Txn *txn, Bytes recording) {
  KeyList keys = record_keys(txn, recording);
  LIST_EACH (key, keys)
    expire_record(txn, *key);
  records_remove(txn, recording);
}

History records_history(Txn *txn, Bytes test, Arena *arena) {
  KeyList keys = txn_keys(txn, SHELF_RECORDS, test, arena);
  History history = {0};
  for (size_t i = keys.count; i-- > 0;) {
    Winnow__Record *record = get_record(txn, keys.items[i], arena);
    if (!record)
      break;
    if (!record->sequence)
      history_place(history, record, arena);
    LIST_PUSH(arena, &history, (Entry){keys.items[i], record});
  }
  return history;
}

RecordList records_of(Txn *txn, Bytes id, Arena *arena) {
  KeyList keys = record_keys(txn, id);
  RecordList records = {0};
  for (size_t i = keys.count; i-- > 0;) {
    Winnow__Record *record = get_record(txn, keys.items[i], arena);
    if (!record)
      break;
    LIST_PUSH(arena, &records, record);
    if (record->sequence)
      continue;
    Arena *scratch = arena_new();
    History history = records_history(txn, (Bytes){keys.items[i].data, TEST_PREFIX_SIZE}, scratch);
    LIST_EACH (entry, history)
      if (bytes_equal(entry->key, keys.items[i]))
        records.items[records.count - 1] = message_copy(arena, entry->record);
    arena_free(scratch);
  }
  return records;
}

static int64_t next_serial(Txn *txn) {
  Bytes key = bytes_of_text("serial");
  int64_t serial = txn_get_number(txn, SHELF_META, key) + 1;
  txn_put_number(txn, SHELF_META, key, serial);
  return serial;
}

void records_put(Txn *txn, Bytes test, const Winnow__Record *record, Arena *arena) {
  Bytes key = key_join(arena, test, key_of_number(arena, -next_serial(txn)));
  txn_put_message(txn, SHELF_RECORDS, key, record);
  txn_put(txn, SHELF_RECORD_KEYS, link_key(arena, bytes_of_field(record->recording), key), key);
}

void records_put_chunk(Txn *txn, Bytes id, const Winnow__RecordingChunk *chunk) {
  Bytes serial = key_of_number(txn->arena, next_serial(txn));
  txn_put_message(txn, SHELF_CHUNKS, key_join(txn->arena, recording_prefix(txn->arena, id), serial),
                  chunk);
}

void records_put_moment(Txn *txn, const Winnow__Recording *recording) {
  uint8_t flag = records_any(txn, bytes_of_field(recording->id));
  txn_put(txn, SHELF_TIMELINE, timeline_key(txn->arena, recording),
          key_join(txn->arena, bytes_of_field(recording->snapshot), (Bytes){&flag, 1}));
}

static void append_record(Txn *txn, const Winnow__Recording *recording, Winnow__Record record) {
  Arena *arena = arena_new();
  Bytes test = records_test_prefix(arena, bytes_of_field(recording->suite), record.test->name);
  History history = records_history(txn, test, arena);
  record.recording = recording->id;
  history_place(history, &record, arena);
  records_put(txn, test, &record, arena);
  History superseded = history_trim(&history, STORE_RECORDS_PER_TEST - 1);
  LIST_EACH (entry, superseded) {
    records_delete(txn, entry->key, entry->record, arena);
    records_remove_if_superseded(txn, bytes_of_field(entry->record->recording));
  }
  arena_free(arena);
}

// Returns the recording as it was first given. One that was removed and then imported may lack
// some of the chunks that the JVM has sent.
static const Winnow__Recording *enter_recording(Txn *txn, const Winnow__Recording *recording) {
  Bytes id = bytes_of_field(recording->id);
  if (txn_has(txn, SHELF_REMOVED, id)) {
    Error failure;
    error_set(&failure, ERROR_STALE, "the recording of this JVM was dropped or has expired");
    txn_fail(txn, &failure);
  }
  const Winnow__Recording *stored = records_header(txn, id, txn->arena);
  if (stored)
    return stored;
  txn_put_message(txn, SHELF_RECORDINGS, id, recording);
  return recording;
}

static void append(Txn *txn, const Winnow__Recording *given, const Winnow__RecordingChunk *chunk,
                   RecordList records) {
  const Winnow__Recording *recording = enter_recording(txn, given);
  records_put_chunk(txn, bytes_of_field(recording->id), chunk);
  LIST_EACH (record, records)
    append_record(txn, recording, **record);
  records_put_moment(txn, recording);
}

bool store_append(Store *store, const Winnow__Recording *recording,
                  const Winnow__RecordingChunk *chunk, RecordList records, Error *err) {
  if (!recording->id.len || recording->id.len > UINT8_MAX || recording->suite.len != DIGEST_SIZE ||
      recording->snapshot.len != DIGEST_SIZE)
    return error_set(err, ERROR_BAD_INPUT, "a recording lacks its id, suite or snapshot");
  LIST_EACH (record, records)
    if (!(*record)->test)
      return error_set(err, ERROR_BAD_INPUT, "a record lacks its test");
  Txn txn = txn_write(store);
  do
    append(&txn, recording, chunk, records);
  while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

ChunkList records_chunks(Txn *txn, Bytes id, Arena *arena) {
  KeyList keys = records_chunk_keys(txn, id);
  ChunkList chunks = {0};
  LIST_EACH (key, keys)
    LIST_PUSH(
        arena, &chunks,
        txn_get_message(txn, SHELF_CHUNKS, *key, &winnow__recording_chunk__descriptor, arena));
  return chunks;
}

bool store_get_recording(Store *store, Bytes id, Arena *arena, Winnow__Recording **out,
                         ChunkList *chunks, Error *err) {
  Txn txn = txn_read(store);
  *out = records_header(&txn, id, arena);
  if (chunks)
    *chunks = records_chunks(&txn, id, arena);
  return txn_end(&txn, err);
}

bool store_list_chunks(Store *store, Bytes id, Arena *arena, Winnow__Recording **out, KeyList *keys,
                       Error *err) {
  Txn txn = txn_read(store);
  *out = records_header(&txn, id, arena);
  *keys = txn_keys(&txn, SHELF_CHUNKS, recording_prefix(txn.arena, id), arena);
  return txn_end(&txn, err);
}

bool store_get_packed_chunk(Store *store, Bytes key, Arena *arena, Bytes *out, Error *err) {
  Txn txn = txn_read(store);
  Bytes chunk = txn_get(&txn, SHELF_CHUNKS, key);
  *out = chunk.data ? bytes_copy(arena, chunk.data, chunk.size) : chunk;
  return txn_end(&txn, err);
}

// The keys are in order, so those of one test lie together.
static void visit_histories(Txn *txn, KeyList keys, HistoryVisitor *visit, void *context) {
  for (size_t next = 0; next < keys.count && txn_ok(txn);) {
    Arena *arena = arena_new();
    RecordList records = {0};
    const uint8_t *prefix = keys.items[next].data;
    do
      LIST_PUSH(arena, &records, get_record(txn, keys.items[next++], arena));
    while (txn_ok(txn) && next < keys.count && keys.items[next].size == RECORD_KEY_SIZE &&
           memcmp(keys.items[next].data, prefix, TEST_PREFIX_SIZE) == 0);
    Digest test;
    if (txn_ok(txn) && digest_from_bytes((Bytes){prefix + DIGEST_SIZE, DIGEST_SIZE}, &test))
      visit(context, test, records);
    arena_free(arena);
  }
}

// All tests are taken by the first bytes of their digests, so that few keys are held at once.
bool store_visit_histories(Store *store, Digest suite, const DigestList *tests,
                           HistoryVisitor *visit, void *context, Error *err) {
  Txn txn = txn_read(store);
  for (size_t i = 0; i < (tests ? tests->count : UINT8_MAX + 1); i++) {
    Arena *arena = arena_new();
    uint8_t first = (uint8_t)i;
    Bytes start = tests ? digest_bytes(&tests->items[i]) : (Bytes){&first, 1};
    Bytes prefix = key_join(arena, digest_bytes(&suite), start);
    visit_histories(&txn, txn_keys(&txn, SHELF_RECORDS, prefix, arena), visit, context);
    arena_free(arena);
  }
  return txn_end(&txn, err);
}

bool store_get_records(Store *store, Digest suite, const char *test, Arena *arena, RecordList *out,
                       Error *err) {
  Txn txn = txn_read(store);
  Bytes prefix = records_test_prefix(txn.arena, digest_bytes(&suite), test);
  KeyList keys = txn_keys(&txn, SHELF_RECORDS, prefix, txn.arena);
  *out = (RecordList){0};
  LIST_EACH (key, keys)
    LIST_PUSH(arena, out, get_record(&txn, *key, arena));
  return txn_end(&txn, err);
}

static int compare_names(const void *a, const void *b) {
  const Winnow__Record *const *first = (const Winnow__Record *const *)a;
  const Winnow__Record *const *second = (const Winnow__Record *const *)b;
  return strcmp((*first)->test->name, (*second)->test->name);
}

bool store_latest_records(Store *store, Digest suite, Arena *arena, RecordList *out, Error *err) {
  Txn txn = txn_read(store);
  Bytes prefix = digest_bytes(&suite), last = key_of_number(txn.arena, INT64_MAX);
  *out = (RecordList){0};
  for (Bytes from = prefix;;) {
    Bytes key = txn_first_key(&txn, SHELF_RECORDS, prefix, from);
    Winnow__Record *record = get_record(&txn, key, arena);
    if (!record)
      break;
    LIST_PUSH(arena, out, record);
    from = key_join(txn.arena, (Bytes){key.data, TEST_PREFIX_SIZE}, last);
  }
  if (out->count > 1)
    qsort((void *)out->items, out->count, sizeof(Winnow__Record *), compare_names);
  return txn_end(&txn, err);
}

Timeline records_timeline(Txn *txn, Bytes suite) {
  Timeline timeline = {0};
  KeyList keys = txn_keys(txn, SHELF_TIMELINE, suite, txn->arena);
  LIST_EACH (key, keys) {
    Bytes value = txn_get(txn, SHELF_TIMELINE, *key);
    if (key->size <= MOMENT_PREFIX_SIZE || value.size != DIGEST_SIZE + 1) {
      txn_damaged(txn);
      break;
    }
    Moment moment = {
        .recording = {key->data + MOMENT_PREFIX_SIZE, key->size - MOMENT_PREFIX_SIZE},
        .time_micros = key_number(key->data + DIGEST_SIZE),
        .has_records = value.data[DIGEST_SIZE],
    };
    memcpy(moment.snapshot.bytes, value.data, DIGEST_SIZE);
    LIST_PUSH(txn->arena, &timeline, moment);
  }
  return timeline;
}
