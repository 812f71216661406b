// run.h: the runs in progress. A run is shared by `winnow run` and its test JVMs, whose sessions
// may be on different threads.
#pragma once

#include "select/ask/offers.h"
#include "select/ask/starts.h"
#include "select/fleet/partition.h"
#include "select/forks/sightings.h"
#include "select/rules/decide.h"
#include "select/suite/project.h"

typedef struct Runs Runs;
typedef struct RunStart RunStart; // Lives as long as its run.

typedef struct Run {
  Bytes id;
  bool all, shadow;
  double audit_percent;
  uint32_t shard; // From 1; or 0 for all tests, with no partition.
  Partition partition;
  Project project;
  const Winnow__Caller *caller;
  Sightings *sightings;
} Run;

Runs *runs_new(void);
void runs_free(Runs *runs);

// Whoever begins or joins a run releases it.
bool run_begin(Runs *runs, Store *store, const Winnow__BeginRunRequest *request, Run **out,
               Error *err);
bool run_join(Runs *runs, Bytes id, Run **out, Error *err);
void run_release(Run *run);

// JVMs that were started in the same way share a RunStart.
RunStart *run_note_start(Run *run, const Winnow__Start *start);
void run_note_found(RunStart *start, DecisionList decisions);

// An execution lasts from a JVM's plan until all of its trace is stored or dropped.
void run_note_execution(Run *run, bool begins);

// Whether the test has been found to be of this run's shard, and so has been decided on here.
bool run_has_taken(Run *run, const char *suite, const char *test);

// Makes the tests run that a shadow run or an audit asks for; one decision for each of `tests`.
void run_try_skipped(Run *run, Winnow__Test *const *tests, DecisionList decisions, Arena *arena);

// `other_tests` are those that are no methods, and always run.
void run_note_plan(Run *run, bool is_new_jvm, DecisionList decisions, uint32_t other_tests);
void run_note_results(Run *run, const char *suite, const Winnow__TraceChunk *chunk);

// Waits some seconds for executions to end, and stores what `why`, `select` and `doctor` need.
// `offer` is what the last filter in its checkout would leave out. `out` points into `answer`.
bool run_end(Run *run, Store *store, const Winnow__EndRunRequest *request, Offer offer,
             Arena *answer, Winnow__RunSummary *out, Error *err);
