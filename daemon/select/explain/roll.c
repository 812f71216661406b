#include "select/explain/roll.h"

#include "select/discovery.h"

bool roll_call(const Enquiry *enquiry, Roll *out) {
  Arena *arena = enquiry->arena;
  LastRun run;
  *out = (Roll){0};
  if (!last_run_open(enquiry, &run))
    return false;
  LIST_EACH (launch, run.launches) {
    Shelf *shelf = last_run_shelf(&run, (*launch)->suite_name);
    RecordList latest = {0};
    if (!shelf)
      continue;
    if (!store_latest_records(enquiry->store, shelf->suite->id, arena, &latest, enquiry->err))
      return false;
    LIST_PUSH(arena, &out->shelves, shelf);
    LIST_EACH (record, latest)
      if (discovery_still_has(shelf->suite->program, (*record)->test, arena))
        LIST_PUSH(arena, &out->tests, (Enrolled){shelf, *record});
  }
  return true;
}
