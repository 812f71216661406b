// successors.h: what the stored sources of two snapshots say was renamed or moved.
#pragma once

#include "refactor/refactor.h"
#include "store/store.h"

// Compares the snapshots directly, however many commits lie between them. A source that the store
// lacks is left out.
SuccessorList successors_between(Store *store, const Winnow__Snapshot *const snapshots[SIDE_COUNT],
                                 Arena *arena);
