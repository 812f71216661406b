// walk.h: going through the commits, with progress on standard error.
#pragma once

#include "replay/figures.h"

// Makes the runs that the work folder lacks. Returns an exit code, and has said why if it is not 0.
int walk_commits(const Replay *replay, Arena *arena, Figures *out);
