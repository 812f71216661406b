// blobs.h: class files and sources by their digests. A question that leaves its snapshot out of the
// store has the new ones at hand.
#pragma once

#include "model/program.h"
#include "store/store.h"

typedef struct Blobs {
  Store *store;
  Table at_hand; // From a digest to Bytes.
} Blobs;

// As store_get_blob().
bool blobs_get(const Blobs *blobs, Digest digest, Arena *arena, Bytes *out, Error *err);

bool blobs_read_class(const Blobs *blobs, const ProgramEntry *entry, Arena *arena,
                      const Class **out, Error *err);
