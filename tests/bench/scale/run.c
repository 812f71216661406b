#include "run.h"

#include <unistd.h>

#include "base/file.h"
#include "base/message.h"
#include "classfile/libraries.h"
#include "fail.h"
#include "server/wire/caller.h"
#include "tracer.h"

enum { RECORDER_VERSION = UINT16_MAX }; // Its records satisfy any daemon.

static Winnow__Jvm *describe_jvm(const Checkout *checkout, const Winnow__Caller *caller,
                                 Arena *arena) {
  Winnow__Jvm *jvm = MESSAGE_NEW(arena, jvm);
  jvm->folder = (char *)checkout->root;
  jvm->java_home = (char *)libraries_default_java_home(arena);
  if (!jvm->java_home)
    fail("there is no JDK at JAVA_HOME or on the PATH");
  MESSAGE_PUSH(arena, jvm, class_path, path_join(arena, checkout->root, "target/test-classes"));
  MESSAGE_PUSH(arena, jvm, class_path, path_join(arena, checkout->root, "target/classes"));
  jvm->variables = caller->variables;
  jvm->n_variables = caller->n_variables;
  return jvm;
}

Run run_begin(const Checkout *checkout, const char *daemon, bool all, Arena *arena) {
  Run run = {checkout, daemon, arena, line_open(daemon, arena),
             MESSAGE_NEW(arena, open_suite_request)};
  Winnow__BeginRunRequest request = WINNOW__BEGIN_RUN_REQUEST__INIT;
  Error err;
  request.all = all;
  fail_unless(caller_describe(checkout->root, NULL, arena, &request.caller, &err), &err);
  run.opening->run = line_ask(run.line, REQUEST(BEGIN_RUN), &request, arena)->run_begun->run;
  run.opening->jvm = describe_jvm(checkout, request.caller, arena);
  run.opening->recorder_version = RECORDER_VERSION;
  return run;
}

void run_end(const Run *run) {
  line_ask(run->line, REQUEST(END_RUN), MESSAGE_NEW(run->arena, end_run_request), run->arena);
}

Bytes run_opening(const Run *run) {
  return line_frame(REQUEST(OPEN_SUITE), run->opening, run->arena);
}

static IdList part_of(IdList tests, size_t first) {
  size_t count = tests.count - first < PLAN_SIZE ? tests.count - first : PLAN_SIZE;
  return (IdList){tests.items + first, count, count};
}

FrameList run_plans(const Run *run, IdList tests) {
  FrameList frames = {0};
  for (size_t first = 0; first < tests.count; first += PLAN_SIZE) {
    Arena *scratch = arena_new();
    Winnow__PlanRequest *plan = MESSAGE_NEW(scratch, plan_request);
    IdList part = part_of(tests, first);
    LIST_EACH (test, part)
      MESSAGE_PUSH(scratch, plan, tests, tracer_describe(run->checkout->model, *test, scratch));
    LIST_PUSH(run->arena, &frames, line_frame(REQUEST(PLAN), plan, run->arena));
    arena_free(scratch);
  }
  return frames;
}

static void run_jvm(const Run *run, IdList tests) {
  Arena *arena = arena_new();
  Line *line = line_open(run->daemon, arena);
  line_read(line_exchange(line, run_opening(run)), arena);
  FrameList plans = run_plans(run, tests);
  LIST_EACH (plan, plans)
    line_read(line_exchange(line, *plan), arena);
  Tracer *tracer = tracer_new(run->checkout, arena);
  for (size_t first = 0, end = 0; first < tests.count; first = end) {
    while (end < tests.count &&
           tests.items[end] / TESTS_PER_CLASS == tests.items[first] / TESTS_PER_CLASS)
      end++;
    Arena *scratch = arena_new();
    line_ask(line, REQUEST(TRACE), tracer_run(tracer, tests.items + first, end - first, scratch),
             scratch);
    arena_free(scratch);
  }
  line_ask(line, REQUEST(CLOSE_SUITE), MESSAGE_NEW(arena, close_suite_request), arena);
  arena_free(arena);
}

void run_record(const Checkout *checkout, const char *daemon, IdList tests) {
  Arena *arena = arena_new();
  Run run = run_begin(checkout, daemon, true, arena);
  for (size_t first = 0; first < tests.count; first += PLAN_SIZE)
    run_jvm(&run, part_of(tests, first));
  run_end(&run);
  arena_free(arena);
}

IdList run_all_tests(const Model *model, Arena *arena) {
  IdList tests = {0};
  for (uint32_t test = 0; test < model->test_count; test++)
    LIST_PUSH(arena, &tests, test);
  return tests;
}
