// successors.h: what the stored sources of two snapshots say was renamed or moved.
#pragma once

#include "refactor/refactor.h"
#include "select/suite/blobs.h"

// The Java sources that differ, less those that the store lacks.
void successors_read_sources(const Blobs *blobs,
                             const Winnow__Snapshot *const snapshots[SIDE_COUNT], Arena *arena,
                             SourceFileList out[SIDE_COUNT]);

// Compares the snapshots directly, however many commits lie between them.
SuccessorList successors_between(const Blobs *blobs,
                                 const Winnow__Snapshot *const snapshots[SIDE_COUNT], Arena *arena);
