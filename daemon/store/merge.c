#include "store/merge.h"

#include "base/message.h"
#include "store/blobs.h"
#include "store/projects.h"
#include "store/traces.h"

typedef struct Merge {
  Txn *txn;
  Bytes suite;
  Table bereft; // The ids of recordings that have lost a record.
  uint64_t gained;
} Merge;

// Keys give the order, so all from the first that is out of place are put anew.
static void rewrite(Txn *txn, Bytes test, History stored, History wanted, Arena *arena) {
  size_t in_place = 0;
  LIST_EACH (entry, stored) {
    if (in_place < wanted.count && entry->record == wanted.items[in_place].record)
      in_place++;
    else
      records_delete(txn, entry->key, entry->record, arena);
  }
  for (size_t i = in_place; i < wanted.count; i++)
    records_put(txn, test, wanted.items[i].record, arena);
}

static bool is_overruled(Txn *txn, Bytes test, const Winnow__Record *record, Arena *arena) {
  return record->outcome == WINNOW__OUTCOME__OUTCOME_PASSED &&
         record->time_micros <= traces_floor(txn, test, arena);
}

static void insert(Merge *merge, Bytes test, Winnow__Record *record, Arena *arena) {
  History stored = records_history(merge->txn, test, arena), all = {0};
  if (history_has(stored, record) || is_overruled(merge->txn, test, record, arena))
    return;
  LIST_EACH (entry, stored)
    LIST_PUSH(arena, &all, *entry);
  LIST_PUSH(arena, &all, (Entry){.record = record});
  History superseded = history_trim(&all, STORE_RECORDS_PER_TEST);
  if (!history_has(all, record))
    return;
  LIST_EACH (entry, superseded)
    table_enter(merge->txn->arena, &merge->bereft, bytes_of_field(entry->record->recording));
  rewrite(merge->txn, test, stored, history_order(all, arena), arena);
  merge->gained++;
}

static uint64_t insert_all(Txn *txn, const Winnow__Recording *header, RecordList records) {
  Merge merge = {.txn = txn, .suite = bytes_of_field(header->suite)};
  LIST_EACH (record, records) {
    Arena *arena = arena_new();
    insert(&merge, records_test_prefix(arena, merge.suite, (*record)->test->name), *record, arena);
    arena_free(arena);
  }
  if (merge.gained)
    records_put_moment(txn, header);
  table_enter(txn->arena, &merge.bereft, bytes_of_field(header->id));
  TABLE_EACH (entry, merge.bereft)
    records_remove_if_superseded(txn, entry->key);
  return merge.gained;
}

static const Winnow__Recording *put_header(Txn *txn, const Winnow__Recording *given, Digest suite) {
  Winnow__Recording *header = message_copy(txn->arena, given);
  header->suite = field_of_bytes(txn->arena, digest_bytes(&suite));
  txn_put_message(txn, SHELF_RECORDINGS, bytes_of_field(header->id), header);
  return header;
}

void merge_move(Txn *txn, Bytes id, Digest suite) {
  Arena *arena = arena_new();
  const Winnow__Recording *header = records_header(txn, id, arena);
  if (header) {
    RecordList records = records_of(txn, id, arena);
    records_detach(txn, header);
    insert_all(txn, put_header(txn, header, suite), records);
  }
  arena_free(arena);
}

static void refuse(Txn *txn, const char *complaint) {
  Error failure;
  error_set(&failure, ERROR_BAD_INPUT, "%s", complaint);
  txn_fail(txn, &failure);
}

// A recording that the store has, it may have had only the first chunks of.
static uint64_t merge_recording(Txn *txn, const Winnow__SharedRecording *shared) {
  Bytes id = bytes_of_field(shared->header->id),
        snapshot = bytes_of_field(shared->header->snapshot);
  if (traces_is_dropped(txn, id))
    return 0;
  const Winnow__Recording *header = records_header(txn, id, txn->arena);
  if (header && !bytes_equal(bytes_of_field(header->snapshot), snapshot))
    refuse(txn, "a recording has the id of another in the store");
  if (!header && !blobs_has_snapshot(txn, snapshot))
    refuse(txn, "a recording comes without its classes");
  if (!header)
    header = put_header(txn, shared->header, projects_receive(txn, shared->provenance, id));
  for (size_t i = records_chunk_keys(txn, id).count; i < shared->n_chunks; i++)
    records_put_chunk(txn, id, shared->chunks[i]);
  return insert_all(txn, header,
                    (RecordList){shared->records, shared->n_records, shared->n_records});
}

bool store_merge(Store *store, const Winnow__SharedRecording *shared, uint64_t *gained,
                 Error *err) {
  Txn txn = txn_write(store);
  do
    *gained = merge_recording(&txn, shared);
  while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

// A failure that only the dropped records had followed is the latest again.
static void drop(Txn *txn, Bytes id) {
  const Winnow__Recording *header = records_header(txn, id, txn->arena);
  RecordList records = records_of(txn, id, txn->arena);
  records_remove(txn, id);
  traces_note_dropped(txn, id);
  for (size_t i = 0; header && i < records.count; i++) {
    Arena *arena = arena_new();
    Bytes test =
        records_test_prefix(arena, bytes_of_field(header->suite), records.items[i]->test->name);
    History stored = records_history(txn, test, arena);
    rewrite(txn, test, stored, history_order(stored, arena), arena);
    arena_free(arena);
  }
}

bool store_drop_recording(Store *store, Bytes id, Error *err) {
  Txn txn = txn_write(store);
  do
    drop(&txn, id);
  while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}
