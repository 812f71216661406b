// records.h: recordings and records, for expiry and merging. Private to this layer.
#pragma once

#include "store/history.h"
#include "store/txn.h"

// A recording in the timeline.
typedef struct Moment {
  Bytes recording;
  int64_t time_micros;
  Digest snapshot;
  bool has_records;
} Moment;
typedef LIST(Moment) Timeline;

// The recordings of a suite, oldest first; or of all suites, if `suite` is empty.
Timeline records_timeline(Txn *txn, Bytes suite);

// Removes a recording with its records, and with the passes that these overruled.
void records_expire(Txn *txn, Bytes recording);
// Removes a recording with its records alone.
void records_remove(Txn *txn, Bytes id);
// The same if it has no record left, noting that it is not worth fetching again.
void records_remove_if_superseded(Txn *txn, Bytes id);

Winnow__Recording *records_header(Txn *txn, Bytes id, Arena *arena); // Or NULL.
KeyList records_chunk_keys(Txn *txn, Bytes id);
ChunkList records_chunks(Txn *txn, Bytes id, Arena *arena);
RecordList records_of(Txn *txn, Bytes id, Arena *arena); // Each has its sequence.
bool records_any(Txn *txn, Bytes id);

void records_put_chunk(Txn *txn, Bytes id, const Winnow__RecordingChunk *chunk);
void records_put_moment(Txn *txn, const Winnow__Recording *recording); // Enters it in the timeline.
// Takes a recording's records away, and its place in the timeline.
void records_detach(Txn *txn, const Winnow__Recording *recording);

// A `test` is the start of the keys of its records.
Bytes records_test_prefix(Arena *arena, Bytes suite, const char *test);
History records_history(Txn *txn, Bytes test, Arena *arena);
void records_put(Txn *txn, Bytes test, const Winnow__Record *record,
                 Arena *arena); // As the latest.
void records_delete(Txn *txn, Bytes key, const Winnow__Record *record, Arena *arena);
