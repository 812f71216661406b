// blobs.h: which blobs are needed, and the removal of the others. Private to this layer.
#pragma once

#include "base/table.h"
#include "store/txn.h"

bool blobs_has_snapshot(Txn *txn, Bytes id); // With all its classes and sources.

typedef struct NeededBlobs {
  Arena *arena;
  Table snapshots, contents; // Sets of digests.
} NeededBlobs;

// Adds what recordings and holds need by now. Snapshots already in `needed` are not read again, so
// most of the work can be done before the write begins.
void blobs_mark(Txn *txn, int64_t now, NeededBlobs *needed);
void blobs_sweep(Txn *txn, int64_t now, NeededBlobs *needed);
