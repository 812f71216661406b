// weigh.h: the plan for a checkout's shards, from what its store knows of the tests.
#pragma once

#include "select/ask/judge.h"

// Needs neither classes nor an earlier run in the checkout. What cannot be judged is taken to run.
bool weigh_and_plan(const Inquiry *inquiry, uint32_t shards, Arena *arena, Winnow__ShardPlan **out,
                    Error *err);
