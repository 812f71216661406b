// records.h: what expiry needs to know of recordings. Private to this layer.
#pragma once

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
