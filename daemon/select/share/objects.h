// objects.h: how a bucket's objects are named; see docs/formats.md. Names follow from content, so
// that whoever writes an object writes the same, and nobody keeps an index.
#pragma once

#include "select/share/export.h"

// A recording as its object's name tells it. The holding's `suite_name` is a hash of the real one.
typedef struct Listed {
  Holding holding;
  const char *object;
} Listed;

const char *object_of_recording(const Holding *holding, Arena *arena);
bool object_as_recording(const char *object, Arena *arena, Listed *out);

const char *object_of_dropped(Bytes id, Arena *arena);
bool object_as_dropped(const char *object, Arena *arena, Bytes *id);

const char *object_of_snapshot(Digest id, Arena *arena);

// Some neighbouring classes of a snapshot, with their sources.
typedef struct Pack {
  const char *object;
  ItemList blobs;
} Pack;
typedef LIST(Pack) PackList;

// A change to a class, or a new one, leaves all packs but one or two as they were.
PackList object_packs(const Winnow__Snapshot *snapshot, Arena *arena);
