#include "select/fleet/partition.h"

#include "base/digest.h"

bool partition_check_count(uint32_t count, Error *err) {
  return (count >= 1 && count <= MOST_SHARDS) ||
         error_set(err, ERROR_BAD_INPUT, "there may be 1 to %d shards, not %u", MOST_SHARDS, count);
}

bool partition_open(const Winnow__Shard *shard, Arena *arena, Partition *out, Error *err) {
  *out = (Partition){.count = shard->count};
  if (!partition_check_count(shard->count, err))
    return false;
  if (shard->index < 1 || shard->index > shard->count)
    return error_set(err, ERROR_BAD_INPUT, "there is no shard %u of %u", shard->index,
                     shard->count);
  for (size_t i = 0; i < shard->n_placements; i++) {
    const Winnow__Placement *placement = shard->placements[i];
    const Winnow__Placement *earlier = table_get(&out->placements, placement->name);
    if (placement->shard < 1 || placement->shard > shard->count)
      return error_set(err, ERROR_BAD_INPUT, "the plan puts %s in shard %u of %u", placement->name,
                       placement->shard, shard->count);
    if (earlier && earlier->shard != placement->shard)
      return error_set(err, ERROR_BAD_INPUT, "the plan puts %s in two shards", placement->name);
    table_put(arena, &out->placements, placement->name, placement);
  }
  return true;
}

// Agents with different versions of winnow must agree on this; see docs/fleet.md.
static uint32_t place_by_hash(const char *name, uint32_t count) {
  Digest digest = digest_of(bytes_of_text(name));
  uint64_t number = 0;
  for (size_t i = 0; i < sizeof number; i++)
    number = number << 8 | digest.bytes[i];
  return (uint32_t)(number % count) + 1;
}

uint32_t partition_place(const Partition *partition, const char *name) {
  const Winnow__Placement *placement = table_get(&partition->placements, name);
  return placement ? placement->shard : place_by_hash(name, partition->count);
}
