// history.h: the commits that a range stands for.
#pragma once

#include "git.h"

// Gives the starting point, and then at least one commit to measure, the oldest first.
bool history_find(const char *range, TextList paths, Arena *arena, Commits *out, Error *err);
