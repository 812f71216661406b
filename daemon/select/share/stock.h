// stock.h: the recordings that a store can share.
#pragma once

#include "store/sharing.h"

typedef struct Stock {
  HoldingList holdings; // In the order in which to import them.
  RecordingIdList dropped;
  uint64_t nameless; // Recordings of an earlier version, whose checkout is gone.
} Stock;

// A NULL `project` stands for all.
bool stock_take(Store *store, const Digest *project, Arena *arena, Stock *out, Error *err);

// Failures come first, so that an import that is cut short leaves no pass without the failure that
// overrules it. The rest goes by time, in which order a store takes it quickest.
int stock_compare(const void *first_holding, const void *second_holding);
