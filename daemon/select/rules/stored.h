// stored.h: a recording in the store, with its index, which is remembered between questions.
#pragma once

#include "graph/reader.h"
#include "select/suite/suite.h"

typedef struct StoredRecording {
  const Suite *suite;
  const Winnow__Recording *header; // NULL if the store does not have it.
  KeyList chunks;
  uint64_t version; // Changes when its chunks do, and with the store's epoch.
} StoredRecording;

// Reads no chunk.
bool stored_find(const Suite *suite, Bytes id, Arena *arena, StoredRecording *out, Error *err);

void stored_cut(StoredRecording *recording, size_t chunk_count); // To its first chunks.

// The recording has a header, and must outlive the reader.
bool stored_open(const StoredRecording *recording, Arena *arena, Reader **out, Error *err);
