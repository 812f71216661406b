// run.h: plays `winnow run` and its test JVMs on a generated project.
#pragma once

#include "checkout.h"
#include "line.h"

// So many tests are planned at once. The decisions on many more would not fit a frame.
enum { PLAN_SIZE = 50000 };

typedef struct Run {
  const Checkout *checkout;
  const char *daemon;
  Arena *arena;
  Line *line;
  Winnow__OpenSuiteRequest *opening;
} Run;

// Freeing the arena gives the run up, unless it was ended.
Run run_begin(const Checkout *checkout, const char *daemon, bool all, Arena *arena);
void run_end(const Run *run);

// A JVM's first request, which takes the snapshot, and its plans for `tests`, as frames.
typedef LIST(Bytes) FrameList;
Bytes run_opening(const Run *run);
FrameList run_plans(const Run *run, IdList tests);

// Runs these tests, which are in order, in a whole run. No JVM takes more than PLAN_SIZE of them.
void run_record(const Checkout *checkout, const char *daemon, IdList tests);

IdList run_all_tests(const Model *model, Arena *arena);
