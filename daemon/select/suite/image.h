// image.h: a snapshot in memory, with the entries of its program. The snapshots of one suite differ
// in few classes, so one is a base, and the others share with it all that is the same. An image
// never changes, and threads may share it.
#pragma once

#include "select/suite/blobs.h"

typedef struct Image {
  const Winnow__Snapshot *snapshot;
  Program *model; // Only to be copied.

  // A base has all of these, and a patched image all but the pieces. The arrays are by class.
  Blob packed;
  const Bytes *pieces;      // Of `packed`.
  const uint64_t *marks;    // The start of each digest.
  const uint64_t *families; // By index_hash_family().
  uint64_t source_paths;    // A hash of them all.
} Image;

// Packs a snapshot whose classes are sorted, and refers to nothing of it.
bool image_new_base(const Winnow__Snapshot *snapshot, Arena *arena, const Image **out, Error *err);

// A snapshot from the store. `base` may be NULL, and else must outlive the image.
bool image_load(Store *store, Digest id, const Image *base, Arena *arena, const Image **out,
                Error *err);

// The base with the environment of `patch`, and its classes in the places `places`, where they
// differ from the base's in digests and supertypes alone. Refers to both.
bool image_patch(const Image *base, const Winnow__Snapshot *patch, IdList places, Arena *arena,
                 const Image **out, Error *err);

const Winnow__SnapshotClass *image_class(const Image *image, const char *name); // Or NULL.

// The program has no libraries yet. It refers to the image and to `blobs`.
Program *image_program(const Image *image, const Blobs *blobs, Arena *arena);

// The same for a snapshot that has been unpacked.
bool image_program_of(Store *store, const Winnow__Snapshot *snapshot, Arena *arena, Program **out,
                      Error *err);
