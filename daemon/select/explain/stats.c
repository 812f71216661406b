#include "select/explain/stats.h"

#include "base/message.h"
#include "select/explain/explain.h"

enum { RUNS_KEPT = 500, MISSES_KEPT = 100 };

static Winnow__Stats__Cost *cost_of(Winnow__Stats__PastRun *run, Winnow__Decision__Cause cause,
                                    Arena *arena) {
  for (size_t i = 0; i < run->n_causes; i++)
    if (run->causes[i]->cause == cause)
      return run->causes[i];
  Winnow__Stats__Cost *cost = MESSAGE_NEW(arena, stats__cost);
  cost->cause = cause;
  MESSAGE_PUSH(arena, run, causes, cost);
  return cost;
}

void stats_add_run(Winnow__RunReport *report, Winnow__RunSummary *summary, Arena *arena) {
  Winnow__Stats__PastRun *run = MESSAGE_NEW(arena, stats__past_run);
  run->time_micros = report->time_micros;
  run->summary = arena_copy(arena, summary, sizeof *summary);
  if (summary->n_misses > MISSES_KEPT)
    run->summary->n_misses = MISSES_KEPT;
  for (size_t i = 0; i < report->n_decisions; i++) {
    const Winnow__Decision *decision = report->decisions[i];
    if (!decision->run)
      continue;
    Winnow__Stats__Cost *cost = cost_of(run, decision->cause, arena);
    cost->tests++;
    cost->duration_micros += decision->duration_micros;
  }
  Winnow__Stats__PastRun **earlier = report->history;
  size_t count = report->n_history;
  report->history = NULL;
  report->n_history = 0;
  for (size_t i = count < RUNS_KEPT ? 0 : count - RUNS_KEPT + 1; i < count; i++)
    MESSAGE_PUSH(arena, report, history, earlier[i]);
  MESSAGE_PUSH(arena, report, history, run);
}

bool explain_stats(const Enquiry *enquiry, Winnow__Stats *out) {
  Winnow__RunReport *report;
  if (!store_get_report(enquiry->store, enquiry->project->root, enquiry->arena, &report,
                        enquiry->err))
    return false;
  out->runs = report ? report->history : NULL;
  out->n_runs = report ? report->n_history : 0;
  return true;
}
