// store.h: snapshots, recordings and records on disk. Safe for any number of threads. Whatever a
// write acknowledged survives a crash. Reads copy into the caller's arena, and a miss succeeds with
// NULL.
#pragma once

#include "base/digest.h"
#include "base/error.h"
#include "base/list.h"
#include "store.pb-c.h"

typedef struct Store Store;

// Opens the store in `folder`, creating it if needed. One of a newer format is refused untouched.
bool store_open(const char *folder, Store **out, Error *err);
void store_close(Store *store);

typedef struct StoreSize {
  uint64_t bytes, records;
} StoreSize;
bool store_size(Store *store, StoreSize *out, Error *err);

// Content by its digest: class files, sources and snapshots. A blob is kept for a day after it is
// put, and for as long as the snapshot of a recording needs it.
typedef struct Blob {
  Digest digest;
  Bytes content;
} Blob;
typedef LIST(Digest) DigestList;
bool store_put_blobs(Store *store, const Blob *blobs, size_t count, Error *err);
// The same for a snapshot that is about to be put. They are not kept, so that may have to read them
// again.
bool store_put_blobs_ahead(Store *store, const Blob *blobs, size_t count, Error *err);
bool store_has_blob(Store *store, Digest digest, bool *out, Error *err);
bool store_keep_lacking(Store *store, DigestList *digests,
                        Error *err); // Takes out those that it has.
bool store_get_blob(Store *store, Digest digest, Arena *arena, Bytes *out, Error *err);

// Gives the content that has `digest`. It must not use the store.
typedef bool BlobReader(void *context, Digest digest, Arena *arena, Bytes *out, Error *err);

// Stores a snapshot with those of its classes and sources that the store lacks, all or nothing, and
// keeps them for at least half a day. Writes nothing if that is so already.
bool store_put_snapshot(Store *store, const Winnow__Snapshot *snapshot, BlobReader *read,
                        void *context, Digest *id, Error *err);
// The same for a snapshot that is packed already. While the store keeps the snapshot `like`, it
// looks only for the blobs of `unlike`, which are the classes that differ from that. `like` may be
// NULL.
typedef struct PackedSnapshot {
  const Winnow__Snapshot *snapshot;
  Blob packed;
  const Digest *like;
  IdList unlike; // Indexes of classes.
} PackedSnapshot;
bool store_put_packed_snapshot(Store *store, const PackedSnapshot *snapshot, BlobReader *read,
                               void *context, Error *err);
bool store_keeps_snapshot(Store *store, Digest id); // For at least half a day. False on failure.
bool store_get_snapshot(Store *store, Digest id, Arena *arena, Winnow__Snapshot **out, Error *err);

enum { STORE_RECORDS_PER_TEST = 50 };

typedef LIST(Winnow__Record *) RecordList;
typedef LIST(Winnow__RecordingChunk *) ChunkList;

// Adds the next chunk of a recording with its records, all or nothing. A test keeps its latest
// STORE_RECORDS_PER_TEST records, and a recording goes with its last record. Fails with ERROR_STALE
// if the recording has been removed, since the chunk would refer to chunks that are gone.
bool store_append(Store *store, const Winnow__Recording *recording,
                  const Winnow__RecordingChunk *chunk, RecordList records, Error *err);
bool store_get_recording(Store *store, Bytes id, Arena *arena, Winnow__Recording **out,
                         ChunkList *chunks, Error *err);
// For a recording that is read a chunk at a time. Within one epoch, a key always has the same
// chunk.
typedef LIST(Bytes) KeyList;
bool store_list_chunks(Store *store, Bytes id, Arena *arena, Winnow__Recording **out, KeyList *keys,
                       Error *err);
bool store_get_packed_chunk(Store *store, Bytes key, Arena *arena, Bytes *out, Error *err);
// Removes a recording that cannot be trusted, with its records. No import brings it back.
bool store_drop_recording(Store *store, Bytes id, Error *err);

// A test's records, the latest first. Of those that were imported, see docs/formats.md.
bool store_get_records(Store *store, Digest suite, const char *test, Arena *arena, RecordList *out,
                       Error *err);
// The latest record of each test of a suite, sorted by name.
bool store_latest_records(Store *store, Digest suite, Arena *arena, RecordList *out, Error *err);

// Sees a test's records, the latest first, which last only for the call. The test is given as the
// digest of its name. It must not use the store.
typedef void HistoryVisitor(void *context, Digest test, RecordList records);
// Visits those of `tests` that have records, or all of the suite's if that is NULL.
bool store_visit_histories(Store *store, Digest suite, const DigestList *tests,
                           HistoryVisitor *visit, void *context, Error *err);

// A point in the store's writes. What is read after it was taken is no older. The epoch changes
// when the files are rewritten, or another process writes to them.
typedef struct StoreMoment {
  uint64_t epoch, position;
} StoreMoment;
StoreMoment store_moment(Store *store);

// Fills an empty list with the tests that have gained or lost a record since then, by any means.
// False if that is no longer known.
bool store_tests_written(Store *store, Digest suite, StoreMoment since, Arena *arena,
                         DigestList *out);

typedef struct Expiry {
  uint32_t days, snapshots;
} Expiry;
// Removes a suite's recordings, oldest first, until none is older than `days` and they lie on at
// most `snapshots`. A failure takes its test's earlier passes with it. Once a day, also removes the
// blobs that nothing needs. Only reads if there is nothing to do.
bool store_expire(Store *store, Digest suite, Expiry expiry, int64_t now_micros, Error *err);

// A checkout is known by its folder. It has one launch for each suite name, and one report. Both
// are removed some time after the folder is.
typedef LIST(Winnow__Launch *) LaunchList;
bool store_put_launch(Store *store, const char *checkout, const Winnow__Launch *launch, Error *err);
bool store_get_launches(Store *store, const char *checkout, Arena *arena, LaunchList *out,
                        Error *err);
bool store_put_report(Store *store, const char *checkout, const Winnow__RunReport *report,
                      Error *err);
bool store_get_report(Store *store, const char *checkout, Arena *arena, Winnow__RunReport **out,
                      Error *err);
// The same with only its starts and builds; and a number that changes whenever the report does.
bool store_get_starts(Store *store, const char *checkout, Arena *arena, Winnow__RunReport **out,
                      uint64_t *version, Error *err);
bool store_get_report_version(Store *store, const char *checkout, uint64_t *out, Error *err);

// Returns the project that the first known of `marks` stands for, or else a new one named after the
// first mark, and lets the unknown marks stand for it too.
bool store_identify(Store *store, TextList marks, Digest *out, Error *err);

// Gives the first known of `marks`, or NULL.
bool store_find_mark(Store *store, TextList marks, const char **out, Error *err);
bool store_drop_mark(Store *store, const char *mark, Error *err);
