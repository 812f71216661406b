// examine.h: `winnowd --examine`. Doctor must leave no daemon and no store behind, so it asks a
// process that only looks, and ends.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// Writes the Examination of the current folder to standard output.
bool examine_here(Arena *arena, Error *err);
