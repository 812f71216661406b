// history.h: what the store has of the project that two versions belong to.
#pragma once

#include "change/pairing.h"
#include "source/sources.h"
#include "store/store.h"

typedef struct Stored {
  const Winnow__Snapshot *snapshot;
  Program *program; // It has no libraries.
} Stored;

typedef LIST(const Stored *) StoredList;

// The tests whose latest records are in one recording.
typedef struct Batch {
  Bytes recording;
  const Stored *stored;
  RecordList records;
} Batch;

typedef struct SuiteHistory {
  StoredList snapshots; // That of its last launch, then those that have records.
  LIST(Batch) batches;  // Without tests that did not run, or have gone since.
} SuiteHistory;

typedef struct History {
  Store *store;
  LIST(SuiteHistory) suites;
} History;

// Finds the suites that have run in the checkouts where `folders` lie, and that have some class of
// the sources, if there are any.
bool history_read(Store *store, TextList folders, const SourceFileList sources[SIDE_COUNT],
                  Arena *arena, History *out, Error *err);
