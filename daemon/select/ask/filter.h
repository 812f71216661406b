// filter.h: what `winnow select` hands a build tool, so that it leaves out tests before any JVM
// starts. A filter only ever excludes, so what winnow does not know of still runs.
#pragma once

#include "select/ask/judge.h"

// `left_out` gets the decisions on the tests that the filter excludes.
Winnow__Filter *filter_write(const Judgement *judgement, Winnow__Filter__Tool tool, Arena *arena,
                             DecisionList *left_out);
