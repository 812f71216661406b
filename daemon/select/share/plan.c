#include "select/share/plan.h"

#include <stdlib.h>

#include "base/cancel.h"
#include "base/clock.h"
#include "select/share/objects.h"

#define STEP(name) WINNOW__SHARE_REQUEST__PLAN__STEP__##name

static const int64_t DAY_MICROS = INT64_C(86400) * 1000000;

typedef struct Planner {
  Store *store;
  Arena *arena;
  Error *err;
  Table present;    // The names of the bucket's objects.
  Table recordings; // From an id to the Listed that has the most chunks.
  Table dropped;    // Ids.
  Table snapshots;  // The ids of those that have been dealt with.
  Table planned;    // From a name to its ItemList, if it is to be pushed.
} Planner;

static void read_listing(Planner *planner, TextList listing) {
  Arena *arena = planner->arena;
  LIST_EACH (object, listing) {
    Listed listed;
    Bytes id;
    table_add(arena, &planner->present, *object);
    if (object_as_dropped(*object, arena, &id))
      table_enter(arena, &planner->dropped, id);
    if (!object_as_recording(*object, arena, &listed))
      continue;
    TableEntry *slot = table_enter(arena, &planner->recordings, listed.holding.id);
    if (!slot->value || ((Listed *)slot->value)->holding.chunks < listed.holding.chunks)
      slot->value = arena_copy(arena, &listed, sizeof listed);
  }
}

static bool is_new_snapshot(Planner *planner, Digest id) {
  bool is_new = !table_find(&planner->snapshots, digest_bytes(&id));
  table_enter(planner->arena, &planner->snapshots, digest_bytes(&id));
  return is_new;
}

// None if the store lacks the snapshot.
static bool packs_of(const Planner *planner, Digest id, Arena *arena, PackList *out) {
  Winnow__Snapshot *snapshot = NULL;
  if (!cancel_check(planner->err) ||
      !store_get_snapshot(planner->store, id, arena, &snapshot, planner->err))
    return false;
  *out = snapshot ? object_packs(snapshot, arena) : (PackList){0};
  return true;
}

static void offer(Planner *planner, const char *object, const Item *items, size_t count) {
  Arena *arena = planner->arena;
  if (table_has(&planner->present, object) || table_has(&planner->planned, object))
    return;
  ItemList *list = ARENA_NEW(arena, ItemList);
  for (const Item *item = items; item < items + count; item++)
    LIST_PUSH(arena, list,
              (Item){item->kind, bytes_copy(arena, item->id.data, item->id.size), item->holding});
  table_put(arena, &planner->planned, object, list);
}

static bool offer_snapshot(Planner *planner, Digest id) {
  Arena *scratch = arena_new();
  PackList packs = {0};
  bool ok = packs_of(planner, id, scratch, &packs);
  LIST_EACH (pack, packs)
    offer(planner, pack->object, pack->blobs.items, pack->blobs.count);
  offer(planner, object_of_snapshot(id, scratch), &(Item){ITEM_SNAPSHOT, digest_bytes(&id), NULL},
        1);
  arena_free(scratch);
  return ok;
}

static bool is_in_bucket(const Planner *planner, const Holding *holding) {
  const TableEntry *entry = table_find(&planner->recordings, holding->id);
  return table_find(&planner->dropped, holding->id) ||
         (entry && ((const Listed *)entry->value)->holding.chunks >= holding->chunks);
}

bool plan_push(Store *store, const Stock *stock, TextList listing, Arena *arena, Table *out,
               Error *err) {
  Planner planner = {.store = store, .arena = arena, .err = err};
  read_listing(&planner, listing);
  LIST_EACH (id, stock->dropped)
    if (table_find(&planner.recordings, *id))
      offer(&planner, object_of_dropped(*id, arena), &(Item){ITEM_DROPPED, *id, NULL}, 1);
  LIST_EACH (holding, stock->holdings) {
    bool has_snapshot = false; // A size cap may have taken it.
    if (!is_in_bucket(&planner, holding) &&
        !store_has_blob(store, holding->snapshot, &has_snapshot, err))
      return false;
    if (!has_snapshot)
      continue;
    if (is_new_snapshot(&planner, holding->snapshot) &&
        !offer_snapshot(&planner, holding->snapshot))
      return false;
    offer(&planner, object_of_recording(holding, arena),
          &(Item){ITEM_RECORDING, holding->id, holding}, 1);
  }
  *out = planner.planned;
  return true;
}

typedef LIST(Listed) ListedList;

static int compare_latest_first(const void *a, const void *b) {
  int64_t first = ((const Listed *)a)->holding.time_micros;
  int64_t second = ((const Listed *)b)->holding.time_micros;
  return (first < second) - (first > second);
}

// As the store's own expiry does it. The recordings come latest first.
static bool would_expire(Table *suites, const Holding *holding, Expiry expiry, Arena *arena) {
  TableEntry *slot = table_enter(arena, suites, bytes_of_text(holding->suite_name));
  if (!slot->value)
    slot->value = ARENA_NEW(arena, Table);
  Table *snapshots = slot->value;
  table_enter(arena, snapshots, digest_bytes(&holding->snapshot));
  return snapshots->entries.count > expiry.snapshots ||
         (clock_micros() - holding->time_micros) / DAY_MICROS >= expiry.days;
}

static bool find_wanted(Planner *planner, Expiry expiry, ListedList *out) {
  Arena *arena = planner->arena;
  ListedList all = {0};
  TABLE_EACH (entry, planner->recordings)
    if (!table_find(&planner->dropped, entry->key))
      LIST_PUSH(arena, &all, *(const Listed *)entry->value);
  if (all.count > 1)
    qsort(all.items, all.count, sizeof(Listed), compare_latest_first);
  Table suites = {0};
  LIST_EACH (listed, all) {
    size_t seen;
    if (would_expire(&suites, &listed->holding, expiry, arena))
      continue;
    if (!store_count_chunks_seen(planner->store, listed->holding.id, &seen, planner->err))
      return false;
    if (seen < listed->holding.chunks)
      LIST_PUSH(arena, out, *listed);
  }
  if (out->count > 1)
    qsort(out->items, out->count, sizeof(Listed),
          stock_compare); // A Listed starts with its Holding.
  return true;
}

static bool want_drops(Planner *planner) {
  TABLE_EACH (entry, planner->dropped) {
    size_t seen;
    if (!store_count_chunks_seen(planner->store, entry->key, &seen, planner->err))
      return false;
    if (seen != SIZE_MAX)
      table_add(planner->arena, &planner->planned, object_of_dropped(entry->key, planner->arena));
  }
  return true;
}

// `*lacks` stays true if it is so already.
static bool find_lack(const Planner *planner, Bytes blob, bool *lacks) {
  Digest digest;
  bool has = true;
  if (!*lacks && digest_from_bytes(blob, &digest) &&
      !store_has_blob(planner->store, digest, &has, planner->err))
    return false;
  *lacks |= !has;
  return true;
}

static bool want_snapshot(Planner *planner, Digest id) {
  bool lacks = false;
  if (!find_lack(planner, digest_bytes(&id), &lacks))
    return false;
  if (lacks)
    table_add(planner->arena, &planner->planned, object_of_snapshot(id, planner->arena));
  return true;
}

static bool want_packs(Planner *planner, Digest id, Table *looked_at) {
  Arena *scratch = arena_new();
  PackList packs = {0};
  bool ok = packs_of(planner, id, scratch, &packs);
  LIST_EACH (pack, packs) {
    bool lacks = false;
    if (table_add(planner->arena, looked_at, pack->object))
      LIST_EACH (blob, pack->blobs)
        ok = ok && find_lack(planner, blob->id, &lacks);
    if (lacks)
      table_add(planner->arena, &planner->planned, pack->object);
  }
  arena_free(scratch);
  return ok;
}

bool plan_pull(Store *store, Winnow__ShareRequest__Plan__Step step, TextList listing, Expiry expiry,
               Arena *arena, TextList *out, Error *err) {
  Planner planner = {.store = store, .arena = arena, .err = err};
  ListedList wanted = {0};
  Table packs = {0};
  read_listing(&planner, listing);
  bool ok = find_wanted(&planner, expiry, &wanted) &&
            (step != STEP(PULL_SNAPSHOTS) || want_drops(&planner));
  for (size_t i = 0; ok && i < wanted.count; i++) {
    Digest snapshot = wanted.items[i].holding.snapshot;
    if (step == STEP(PULL_RECORDINGS))
      table_add(arena, &planner.planned, wanted.items[i].object);
    else if (is_new_snapshot(&planner, snapshot))
      ok = step == STEP(PULL_SNAPSHOTS) ? want_snapshot(&planner, snapshot)
                                        : want_packs(&planner, snapshot, &packs);
  }
  TABLE_EACH (entry, planner.planned)
    LIST_PUSH(arena, out, (const char *)entry->key.data);
  return ok;
}
