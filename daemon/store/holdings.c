// What the store has to share.
#include "base/message.h"
#include "store/projects.h"
#include "store/records.h"
#include "store/traces.h"

static bool has_failure(Txn *txn, Bytes id) {
  Arena *arena = arena_new();
  RecordList records = records_of(txn, id, arena);
  bool found = false;
  LIST_EACH (record, records)
    found |= (*record)->outcome == WINNOW__OUTCOME__OUTCOME_FAILED;
  arena_free(arena);
  return found;
}

static void add_holding(Txn *txn, const Moment *moment, const Table *owners, Arena *arena,
                        HoldingList *out) {
  const Winnow__Recording *header = records_header(txn, moment->recording, txn->arena);
  if (!header)
    return;
  Holding holding = {.id = bytes_copy(arena, moment->recording.data, moment->recording.size),
                     .snapshot = moment->snapshot,
                     .time_micros = moment->time_micros,
                     .chunks = records_chunk_keys(txn, moment->recording).count,
                     .has_failure = has_failure(txn, moment->recording)};
  const TableEntry *entry = table_find(owners, bytes_of_field(header->suite));
  if (entry) {
    const SuiteOwner *owner = entry->value;
    holding.project = owner->project;
    holding.suite_name = owner->suite_name;
    holding.known = owner->known;
  }
  LIST_PUSH(arena, out, holding);
}

bool store_list_holdings(Store *store, Arena *arena, HoldingList *out, Error *err) {
  Txn txn = txn_read(store);
  Table owners = projects_by_suite(&txn, arena);
  Timeline timeline = records_timeline(&txn, (Bytes){0});
  *out = (HoldingList){0};
  LIST_EACH (moment, timeline)
    if (moment->has_records)
      add_holding(&txn, moment, &owners, arena, out);
  return txn_end(&txn, err);
}

bool store_list_dropped(Store *store, Arena *arena, RecordingIdList *out, Error *err) {
  Txn txn = txn_read(store);
  KeyList ids = traces_dropped(&txn, arena);
  *out = (RecordingIdList){ids.items, ids.count, ids.capacity};
  return txn_end(&txn, err);
}

bool store_count_chunks_seen(Store *store, Bytes id, size_t *out, Error *err) {
  Txn txn = txn_read(store);
  size_t has = records_chunk_keys(&txn, id).count, had = traces_had(&txn, id);
  *out = has > had ? has : had;
  if (traces_is_dropped(&txn, id))
    *out = SIZE_MAX;
  return txn_end(&txn, err);
}

bool store_get_shared(Store *store, Bytes id, Arena *arena, Winnow__SharedRecording **out,
                      Error *err) {
  Txn txn = txn_read(store);
  Winnow__SharedRecording *shared = MESSAGE_NEW(arena, shared_recording);
  ChunkList chunks = records_chunks(&txn, id, arena);
  RecordList records = records_of(&txn, id, arena);
  shared->header = records_header(&txn, id, arena);
  shared->chunks = chunks.items;
  shared->n_chunks = chunks.count;
  shared->records = records.items;
  shared->n_records = records.count;
  *out = shared->header ? shared : NULL;
  return txn_end(&txn, err);
}
