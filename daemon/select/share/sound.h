// sound.h: whether what a bundle holds has the form that the rest of the daemon relies on.
#pragma once

#include "base/digest.h"
#include "base/error.h"
#include "base/table.h"
#include "bundle.pb-c.h"

enum { RECORDING_ID_SIZE = 16 };

bool sound_snapshot(const Winnow__Snapshot *snapshot, Error *err);

// `classes` has the names of the classes of its snapshot. NULL takes them on trust.
bool sound_recording(const Winnow__SharedRecording *shared, const Table *classes, Error *err);

// A hash of a class's name and supertypes, by its snapshot and by its file. The second is zero for
// what is no sound class file.
uint64_t sound_claimed_outline(const Winnow__SnapshotClass *class);
uint64_t sound_actual_outline(Bytes content);

bool sound_refuse(const char *what, Error *err); // "the bundle has a malformed WHAT"
