// turn.h: the run of one commit in one lane. It counts whole or not at all: after an interruption
// the lane is put back, since the half-done build and its records would make the next try look
// fast.
#pragma once

#include <jansson.h>

#include "replay/replay.h"

// Gives a new reference to the result, which docs/replay.md describes. A build that fails is a
// result too. `full` is that of the commit's full run, or NULL if this is the one.
bool turn_take(const Replay *replay, size_t commit, Lane lane, const json_t *full, json_t **out,
               Error *err);

// Drops the means to take the last turn again, once its result is safe.
void turn_settle(const Replay *replay, Arena *arena);

// Why the run gives no figures, or NULL.
const char *turn_problem(const json_t *result);
