#include "select/share/stock.h"

#include <stdlib.h>

#include "select/share/sound.h"
#include "select/suite/project.h"

int stock_compare(const void *first_holding, const void *second_holding) {
  const Holding *a = first_holding, *b = second_holding;
  if (a->has_failure != b->has_failure)
    return a->has_failure ? -1 : 1;
  return (a->time_micros > b->time_micros) - (a->time_micros < b->time_micros);
}

static bool note_suites_of(Store *store, const char *checkout, Arena *arena, Error *err) {
  Project project;
  LaunchList launches;
  Error gone;
  if (!project_open(store, checkout, arena, &project, &gone))
    return true;
  if (!store_get_launches(store, checkout, arena, &launches, err))
    return false;
  LIST_EACH (launch, launches)
    if (!store_note_suite(store, project.id, (*launch)->suite_name, err))
      return false;
  return true;
}

// A store of 0.2 has the names of suites and the marks of projects only by way of its checkouts.
static bool note_suites(Store *store, Arena *arena, Error *err) {
  TextList checkouts;
  if (!store_list_checkouts(store, arena, &checkouts, err))
    return false;
  LIST_EACH (checkout, checkouts)
    if (!note_suites_of(store, *checkout, arena, err))
      return false;
  return true;
}

static uint64_t count_nameless(HoldingList holdings) {
  uint64_t count = 0;
  LIST_EACH (holding, holdings)
    count += !holding->known;
  return count;
}

bool stock_take(Store *store, const Digest *project, Arena *arena, Stock *out, Error *err) {
  HoldingList all;
  RecordingIdList dropped;
  if (!store_list_holdings(store, arena, &all, err) ||
      (count_nameless(all) &&
       !(note_suites(store, arena, err) && store_list_holdings(store, arena, &all, err))) ||
      !store_list_dropped(store, arena, &dropped, err))
    return false;
  *out = (Stock){.nameless = project ? 0 : count_nameless(all)};
  LIST_EACH (id, dropped)
    if (id->size == RECORDING_ID_SIZE)
      LIST_PUSH(arena, &out->dropped, *id);
  LIST_EACH (holding, all)
    if (holding->known && (!project || digest_equal(holding->project, *project)))
      LIST_PUSH(arena, &out->holdings, *holding);
  if (out->holdings.count > 1)
    qsort(out->holdings.items, out->holdings.count, sizeof(Holding), stock_compare);
  return true;
}
