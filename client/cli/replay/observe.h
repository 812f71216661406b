// observe.h: what the daemon of WINNOW_HOME knows of the run that has just ended.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "replay/replay.h"

typedef struct Observation {
  json_t *tests; // A new reference to a list, which is empty if the run saw no test.
  size_t failed;
  const char *warning; // Why a yardstick is lacking, or NULL.
} Observation;

// The run began at `start_micros` in `folder`. Of a full run, the list has the tests that ran, with
// the decisions of the yardsticks; of a selected one, every decision.
bool observe_run(Lane lane, const char *folder, int64_t start_micros, Arena *arena,
                 Observation *out, Error *err);

// Returns once no daemon runs in WINNOW_HOME.
bool observe_stop_daemon(Error *err);
