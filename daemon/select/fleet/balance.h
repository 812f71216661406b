// balance.h: a plan in which shards take about the same time.
#pragma once

#include <stdbool.h>

#include "base/list.h"
#include "protocol.pb-c.h"

typedef struct Weight {
  Winnow__Test *test;
  uint64_t micros; // 0 if it has never run: it then counts as the average.
  bool will_run;
} Weight;

typedef LIST(Weight) WeightList;

// Balances the tests that will run, and then all, since a shard's store may spare fewer. The same
// weights give the same plan in any order. `count` is at least 1.
Winnow__ShardPlan *balance_shards(WeightList weights, uint32_t count, Arena *arena);
