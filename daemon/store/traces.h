// traces.h: what the store remembers of things that it has removed, lest an import undo the
// removal. Each trace lapses in time. Private to this layer.
#pragma once

#include "store/txn.h"

// The recording was here with so many chunks, and later records have superseded all of its own.
void traces_note_had(Txn *txn, Bytes id, size_t chunks);
size_t traces_had(Txn *txn, Bytes id); // Zero if it never was.

// The recording cannot be trusted.
void traces_note_dropped(Txn *txn, Bytes id);
bool traces_is_dropped(Txn *txn, Bytes id);
KeyList traces_dropped(Txn *txn, Arena *arena); // Their ids.

// A test's passes up to this time were overruled by a record that has expired.
void traces_raise_floor(Txn *txn, Bytes test, int64_t time_micros, Arena *arena);
int64_t traces_floor(Txn *txn, Bytes test, Arena *arena); // INT64_MIN if there is none.
