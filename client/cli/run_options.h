// run_options.h: the options by which a run is a shard, a shadow or an audit.
#pragma once

#include "command.h"

extern const Option run_options[], record_options[];

// Reads the plan too. A mistake is one of usage, for nothing must run by half an option.
bool run_options_read(const Invocation *invocation, WinnowRunOptions *out, Error *err);

// Reads 1 to WINNOW_MOST_SHARDS, in digits alone.
bool run_options_read_count(const char *text, uint32_t *out);
