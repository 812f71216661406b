// snapshot.h: from a survey to a suite's snapshot.
#pragma once

#include "select/suite/survey.h"

// Gives `suite` the survey's snapshot, with its image and program, and stores it with its classes
// and sources. With `may_pass`, the suite may keep those to itself. Fails with ERROR_STALE if one
// of them has changed since the survey.
bool snapshot_take(Survey *survey, const Winnow__Launch *launch, bool may_pass, Arena *arena,
                   Suite *suite);

PartList snapshot_environment(const Winnow__Snapshot *snapshot);
