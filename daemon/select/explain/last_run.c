#include "select/explain/last_run.h"

#include "base/message.h"
#include "base/text.h"

bool last_run_open(const Enquiry *enquiry, LastRun *out) {
  const char *root = enquiry->project->root;
  Winnow__RunReport *report;
  *out = (LastRun){.enquiry = enquiry};
  if (!store_get_report(enquiry->store, root, enquiry->arena, &report, enquiry->err) ||
      !store_get_launches(enquiry->store, root, enquiry->arena, &out->launches, enquiry->err))
    return false;
  out->report = report;
  return (report && report->n_decisions) ||
         error_set(enquiry->err, ERROR_BAD_INPUT,
                   "no run has been recorded in '%s'; start with 'winnow run -- mvn test'", root);
}

// A later run that saw no test has replaced the last end, but has not entered the history.
Winnow__RunSummary *last_run_summary(const LastRun *run) {
  const Winnow__RunReport *report = run->report;
  const Winnow__RunEnd *end = report->last_end;
  if (end && end->summary && end->time_micros == report->time_micros)
    return end->summary;
  if (report->n_history)
    return report->history[report->n_history - 1]->summary;
  Winnow__RunSummary *summary = MESSAGE_NEW(run->enquiry->arena, run_summary);
  for (size_t i = 0; i < report->n_decisions; i++) {
    const Winnow__Decision *decision = report->decisions[i];
    bool is_skipped = decision->cause == CAUSE(UNAFFECTED);
    summary->ran += decision->run;
    summary->skipped += is_skipped;
    summary->saved_micros += is_skipped ? decision->duration_micros : 0;
  }
  return summary;
}

Shelf *last_run_shelf(LastRun *run, const char *suite) {
  const Enquiry *enquiry = run->enquiry;
  if (table_has(&run->shelves, suite))
    return table_get(&run->shelves, suite);
  Shelf *shelf = NULL;
  Suite *recalled;
  Error expired;
  LIST_EACH (launch, run->launches)
    if (text_equal((*launch)->suite_name, suite) &&
        suite_recall(enquiry->store, enquiry->project, *launch, enquiry->arena, &recalled,
                     &expired))
      shelf = shelf_new(recalled, enquiry->arena);
  table_put(enquiry->arena, &run->shelves, suite, shelf);
  return shelf;
}

static const Winnow__Record *latest_until(RecordList records, int64_t micros, bool must_pass) {
  LIST_EACH (record, records)
    if ((*record)->time_micros <= micros && (!must_pass || (*record)->outcome == OUTCOME(PASSED)))
      return *record;
  return NULL;
}

Entrant entrant_of(Shelf *shelf, const Winnow__Decision *decision, int64_t micros) {
  RecordList records = shelf ? shelf_records(shelf, decision->test) : (RecordList){0};
  const Winnow__Record *basis = shelf_basis(records, decision);
  const Winnow__Record *latest = decision->run ? latest_until(records, micros, false) : basis;
  if (basis && basis->outcome == OUTCOME(FAILED))
    basis = latest_until(records, basis->time_micros, true);
  else if (latest && decision->cause == CAUSE(ASKED)) // No record was judged.
    basis = latest_until(records, latest->time_micros - 1, true);
  return (Entrant){decision, shelf, latest, basis};
}

Entrant last_run_entrant(LastRun *run, const Winnow__Decision *decision) {
  return entrant_of(last_run_shelf(run, decision->suite), decision, run->report->time_micros);
}
