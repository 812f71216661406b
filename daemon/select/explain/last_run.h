// last_run.h: a checkout's last run, from the store alone, so that later edits do not blur it.
#pragma once

#include "select/explain/explain.h"
#include "select/explain/shelf.h"

typedef struct LastRun {
  const Enquiry *enquiry;
  const Winnow__RunReport *report; // It has decisions.
  LaunchList launches;
  Table shelves; // By the name of a suite; NULL if it has expired.
} LastRun;

// A test of that run. Any of the pointers after the decision may be NULL.
typedef struct Entrant {
  const Winnow__Decision *decision;
  Shelf *shelf;
  const Winnow__Record *latest; // When the run ended.
  const Winnow__Record *basis;  // That it was judged from; after a failure, its last pass.
} Entrant;

// Fails if the checkout has had no run.
bool last_run_open(const Enquiry *enquiry, LastRun *out);

Winnow__RunSummary *last_run_summary(const LastRun *run);

Shelf *last_run_shelf(LastRun *run, const char *suite); // Or NULL.
Entrant last_run_entrant(LastRun *run, const Winnow__Decision *decision);

// The same for a decision on the shelf's present snapshot, from records no later than `micros`.
Entrant entrant_of(Shelf *shelf, const Winnow__Decision *decision, int64_t micros);
