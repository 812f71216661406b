// snapshot.h: a survey's way into the store, and back out as a program.
#pragma once

#include "select/suite/survey.h"

// Stores the snapshot with its classes and sources. Fails with ERROR_STALE if one of them has
// changed since the survey.
bool snapshot_take(Survey *survey, const Winnow__Launch *launch, Arena *arena,
                   const Winnow__Snapshot **out, Digest *id);

// The program has no libraries yet, and refers to `snapshot`.
bool snapshot_program(Store *store, const Winnow__Snapshot *snapshot, Arena *arena, Program **out,
                      Error *err);

PartList snapshot_environment(const Winnow__Snapshot *snapshot);
