// stats.h: what is kept of a checkout's past runs.
#pragma once

#include "base/arena.h"
#include "store.pb-c.h"

// Adds the run whose decisions the report has to its history.
void stats_add_run(Winnow__RunReport *report, Winnow__RunSummary *summary, Arena *arena);
