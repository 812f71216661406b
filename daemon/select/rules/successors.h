// successors.h: what the stored sources of two snapshots say was renamed or moved.
#pragma once

#include "refactor/refactor.h"
#include "store/store.h"

// The Java sources that differ, less those that the store lacks.
void successors_read_sources(Store *store, const Winnow__Snapshot *const snapshots[SIDE_COUNT],
                             Arena *arena, SourceFileList out[SIDE_COUNT]);

// Compares the snapshots directly, however many commits lie between them.
SuccessorList successors_between(Store *store, const Winnow__Snapshot *const snapshots[SIDE_COUNT],
                                 Arena *arena);
