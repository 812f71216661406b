// partition.h: which shard a test falls in. That depends on names and on the plan alone, so agents
// agree on it whatever their stores hold and wherever their checkouts lie.
#pragma once

#include "base/error.h"
#include "base/table.h"
#include "protocol.pb-c.h"

enum { MOST_SHARDS = 1000 };

typedef struct Partition {
  uint32_t count;
  Table placements; // By name.
} Partition;

bool partition_check_count(uint32_t count, Error *err);

// Fails if a number is out of range, or a name is in two shards. The partition points into `shard`.
bool partition_open(const Winnow__Shard *shard, Arena *arena, Partition *out, Error *err);

// Shards count from 1. A name that the plan lacks goes by its hash.
uint32_t partition_place(const Partition *partition, const char *name);
