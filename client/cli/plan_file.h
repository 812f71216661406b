// plan_file.h: the file that tells every shard which tests are its own; see docs/fleet.md.
#pragma once

#include <winnow/answers.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/list.h"

typedef LIST(const WinnowPlacement *) PlacementList;

Bytes plan_file_write(const WinnowShardPlan *plan, Arena *arena);

// Fails unless the file is a whole plan for that many shards.
bool plan_file_read(const char *path, uint32_t shards, Arena *arena, PlacementList *out,
                    Error *err);
