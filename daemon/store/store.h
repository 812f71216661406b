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

// Content by its digest: class files, sources and snapshots.
typedef struct Blob {
  Digest digest;
  Bytes content;
} Blob;
bool store_put_blobs(Store *store, const Blob *blobs, size_t count, Error *err);
bool store_has_blob(Store *store, Digest digest, bool *out, Error *err);
bool store_get_blob(Store *store, Digest digest, Arena *arena, Bytes *out, Error *err);

typedef LIST(Winnow__Record *) RecordList;
typedef LIST(Winnow__RecordingChunk *) ChunkList;

// Adds the next chunk of a recording with its records, all or nothing.
bool store_append(Store *store, const Winnow__Recording *recording,
                  const Winnow__RecordingChunk *chunk, RecordList records, Error *err);
bool store_get_recording(Store *store, Bytes id, Arena *arena, Winnow__Recording **out,
                         ChunkList *chunks, Error *err);
// Removes a recording with its records.
bool store_drop_recording(Store *store, Bytes id, Error *err);

// A test's records, the latest stored first.
bool store_get_records(Store *store, Digest suite, const char *test, Arena *arena, RecordList *out,
                       Error *err);
// The latest record of each test of a suite, sorted by name.
bool store_latest_records(Store *store, Digest suite, Arena *arena, RecordList *out, Error *err);

typedef struct Expiry {
  uint32_t days, snapshots;
} Expiry;
// Removes a suite's recordings, oldest first so that no failure goes before an earlier pass, until
// none is older than `days` and they lie on at most `snapshots`; then the blobs that nothing needs.
bool store_expire(Store *store, Digest suite, Expiry expiry, int64_t now_micros, Error *err);

// A checkout is known by its folder. It has one launch for each suite name, and one report.
typedef LIST(Winnow__Launch *) LaunchList;
bool store_put_launch(Store *store, const char *checkout, const Winnow__Launch *launch, Error *err);
bool store_get_launches(Store *store, const char *checkout, Arena *arena, LaunchList *out,
                        Error *err);
bool store_put_report(Store *store, const char *checkout, const Winnow__RunReport *report,
                      Error *err);
bool store_get_report(Store *store, const char *checkout, Arena *arena, Winnow__RunReport **out,
                      Error *err);

// Returns the project that the first known of `marks` stands for, or else a new one named after the
// first mark, and lets the unknown marks stand for it too.
bool store_identify(Store *store, TextList marks, Digest *out, Error *err);
