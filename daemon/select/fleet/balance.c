#include "select/fleet/balance.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/table.h"
#include "base/text.h"
#include "select/fleet/parties.h"

enum {
  LEAST_MICROS = 1000, // What the framework itself spends on a test.
  // Each shard that has tests of a class repeats its set-up. So a class stays whole if it takes at
  // most this part of a shard's time.
  WHOLE_CLASS_PART = 10,
};

typedef struct Time {
  uint64_t expected, total; // Of the tests that will run, and of all.
} Time;

// Goes to one shard.
typedef struct Parcel {
  const char *name;
  IdList members; // Indexes of weights.
  Time time;
} Parcel;

typedef LIST(Parcel) ParcelList;

static void add_time(Time *sum, Time part) {
  sum->expected += part.expected;
  sum->total += part.total;
}

// What is balanced, for a parcel of that time.
static uint64_t measure(Time time, Time parcel) {
  return parcel.expected ? time.expected : time.total;
}

static uint64_t average_micros(WeightList weights) {
  uint64_t sum = 0, count = 0;
  LIST_EACH (weight, weights) {
    sum += weight->micros;
    count += weight->micros > 0;
  }
  return count ? sum / count : 0;
}

static ParcelList pack_parties(WeightList weights, Arena *arena) {
  Winnow__Test **tests = ARENA_ARRAY(arena, Winnow__Test *, weights.count);
  for (size_t i = 0; i < weights.count; i++)
    tests[i] = weights.items[i].test;
  uint64_t average = average_micros(weights);
  PartyList parties = parties_form(tests, weights.count, arena);
  ParcelList parcels = {0};
  LIST_EACH (party, parties) {
    Parcel parcel = {party->name, .members = party->members};
    LIST_EACH (member, party->members) {
      const Weight *weight = &weights.items[*member];
      uint64_t micros = weight->micros ? weight->micros : average;
      micros = micros < LEAST_MICROS ? LEAST_MICROS : micros;
      add_time(&parcel.time, (Time){weight->will_run ? micros : 0, micros});
    }
    LIST_PUSH(arena, &parcels, parcel);
  }
  return parcels;
}

static Parcel *class_of(Table *classes, const Parcel *part, Arena *arena) {
  Bytes name = {(const uint8_t *)part->name, strcspn(part->name, "$#")};
  TableEntry *slot = table_enter(arena, classes, name);
  if (!slot->value)
    slot->value = arena_copy(arena, &(Parcel){.name = (const char *)slot->key.data}, sizeof *part);
  return slot->value;
}

static bool is_small(Time class, Time all, uint32_t count) {
  return measure(class, class) <= measure(all, class) / count / WHOLE_CLASS_PART;
}

static ParcelList pack_small_classes(ParcelList parts, uint32_t count, Arena *arena) {
  Table classes = {0};
  Time all = {0};
  LIST_EACH (part, parts) {
    Parcel *class = class_of(&classes, part, arena);
    LIST_EACH (member, part->members)
      LIST_PUSH(arena, &class->members, *member);
    add_time(&class->time, part->time);
    add_time(&all, part->time);
  }
  ParcelList parcels = {0};
  LIST_EACH (part, parts)
    if (!is_small(class_of(&classes, part, arena)->time, all, count))
      LIST_PUSH(arena, &parcels, *part);
  TABLE_EACH (entry, classes) {
    const Parcel *class = entry->value;
    if (is_small(class->time, all, count))
      LIST_PUSH(arena, &parcels, *class);
  }
  return parcels;
}

static int longest_first(const void *left, const void *right) {
  const Parcel *a = left, *b = right;
  if (a->time.expected != b->time.expected)
    return a->time.expected > b->time.expected ? -1 : 1;
  if (a->time.total != b->time.total)
    return a->time.total > b->time.total ? -1 : 1;
  return strcmp(a->name, b->name);
}

static uint32_t lightest(const Time *loads, uint32_t count, Time parcel) {
  uint32_t best = 0;
  for (uint32_t i = 1; i < count; i++)
    if (measure(loads[i], parcel) < measure(loads[best], parcel))
      best = i;
  return best;
}

typedef struct Planner {
  Winnow__ShardPlan *plan;
  Table placed; // A set of names.
  Arena *arena;
} Planner;

static void place(Planner *planner, const char *name, uint32_t shard, bool is_group) {
  if (!table_add(planner->arena, &planner->placed, name))
    return;
  Winnow__Placement *placement = MESSAGE_NEW(planner->arena, placement);
  placement->name = text_copy(planner->arena, name);
  placement->shard = shard;
  placement->is_group = is_group;
  MESSAGE_PUSH(planner->arena, planner->plan, placements, placement);
}

static void place_parcel(Planner *planner, const Parcel *parcel, WeightList weights,
                         uint32_t shard) {
  LIST_EACH (member, parcel->members)
    place(planner, weights.items[*member].test->name, shard, false);
  LIST_EACH (member, parcel->members)
    place(planner, party_key(weights.items[*member].test, planner->arena), shard, true);
}

static int compare_placements(const void *left, const void *right) {
  return strcmp((*(Winnow__Placement *const *)left)->name,
                (*(Winnow__Placement *const *)right)->name);
}

Winnow__ShardPlan *balance_shards(WeightList weights, uint32_t count, Arena *arena) {
  Winnow__ShardPlan *plan = MESSAGE_NEW(arena, shard_plan);
  Planner planner = {plan, .arena = arena};
  ParcelList parcels = pack_small_classes(pack_parties(weights, arena), count, arena);
  if (parcels.count)
    qsort(parcels.items, parcels.count, sizeof(Parcel), longest_first);
  Time *loads = ARENA_ARRAY(arena, Time, count);
  LIST_EACH (parcel, parcels) {
    uint32_t index = lightest(loads, count, parcel->time);
    add_time(&loads[index], parcel->time);
    place_parcel(&planner, parcel, weights, index + 1);
  }
  if (plan->n_placements)
    qsort((void *)plan->placements, plan->n_placements, sizeof(void *), compare_placements);
  for (uint32_t i = 0; i < count; i++) {
    MESSAGE_PUSH(arena, plan, expected_micros, loads[i].expected);
    MESSAGE_PUSH(arena, plan, total_micros, loads[i].total);
  }
  return plan;
}
