// run.h: the runs in progress. A run is shared by `winnow run` and its test JVMs, whose sessions
// may be on different threads.
#pragma once

#include "select/rules/decide.h"
#include "select/suite/project.h"

typedef struct Runs Runs;

typedef struct Run {
  Bytes id;
  bool all;
  Project project;
  const Winnow__Caller *caller;
} Run;

Runs *runs_new(void);
void runs_free(Runs *runs);

// Whoever begins or joins a run releases it.
bool run_begin(Runs *runs, Store *store, const Winnow__BeginRunRequest *request, Run **out,
               Error *err);
bool run_join(Runs *runs, Bytes id, Run **out, Error *err);
void run_release(Run *run);

// An execution lasts from a JVM's plan until all of its trace is stored or dropped.
void run_note_execution(Run *run, bool begins);

// `other_tests` are those that are no methods, and always run.
void run_note_plan(Run *run, bool is_new_jvm, DecisionList decisions, uint32_t other_tests);
void run_note_results(Run *run, const char *suite, const Winnow__TraceChunk *chunk);

// Waits some seconds for executions to end, and stores the run's decisions, for `why`.
bool run_end(Run *run, Store *store, Winnow__RunSummary *out, Error *err);
