// recorded_build.h: the classes of a version that is not built, from runs that were made on it.
#pragma once

#include "select/compare/comparison.h"
#include "select/tested/history.h"

// Gives `build` the classes of a snapshot of each suite, if each has one whose sources are all the
// build's. Otherwise leaves it as it is. Fails only if the store does.
bool recorded_build_find(const History *history, const Version *version, Build *build, Arena *arena,
                         Error *err);
