// jacoco.h: coverage as JaCoCo's XML report, with no branches.
#pragma once

#include "base/bytes.h"
#include "explain/tally.h"

Bytes jacoco_report(const char *name, const Tally *tally, Arena *arena);
