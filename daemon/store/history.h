// history.h: the order of one test's records, which depends on the records alone and so is the same
// in every store that has them; see docs/formats.md. Private to this layer.
#pragma once

#include "store/store.h"

typedef struct Entry {
  Bytes key; // Empty if it is not stored yet.
  Winnow__Record *record;
} Entry;
typedef LIST(Entry) History; // The oldest first.

// Gives a new record the fields that put it after all of `history`.
void history_place(History history, Winnow__Record *record, Arena *arena);

bool history_has(History history, const Winnow__Record *record);

// Keeps the `count` entries of the highest sequence, in no order, and returns the others.
History history_trim(History *history, size_t count);

History history_order(History history, Arena *arena);
