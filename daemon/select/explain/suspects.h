// suspects.h: ranks changes by how well the tests that meet them are those that failed.
#pragma once

#include "select/explain/last_run.h"

void suspects_rank(LastRun *run, Winnow__Suspects *out);
