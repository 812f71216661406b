#include "select/run.h"

#include <pthread.h>
#include <time.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "graph/recording.h"
#include "select/build/state.h"
#include "select/explain/stats.h"
#include "select/rules/cause.h"

enum { STRAGGLER_SECONDS = 5 };

typedef struct Tally {
  Winnow__Decision *decision;
  bool ran, failed, left_out;
  uint64_t micros;
} Tally;

typedef struct OpenRun {
  Run run; // First, so that a Run is an OpenRun.
  Runs *runs;
  struct OpenRun *next;
  Arena *arena;
  size_t holders;
  Winnow__BuildState *build;
  Table starts;  // By id.
  Table tallies; // By suite and test.
  uint32_t jvms, other_tests;
  size_t executions; // That have been planned and have not ended.
} OpenRun;

struct RunStart {
  OpenRun *open;
  Winnow__Start *start;
  Table tests; // A set.
};

struct Runs {
  Arena *arena;
  pthread_mutex_t report_lock; // Held from reading a report to writing its successor.
  pthread_mutex_t lock;        // Guards the list, and all of each run that changes.
  pthread_cond_t execution_ended;
  OpenRun *first;
};

Runs *runs_new(void) {
  Arena *arena = arena_new();
  Runs *runs = ARENA_NEW(arena, Runs);
  runs->arena = arena;
  pthread_mutex_init(&runs->report_lock, NULL);
  pthread_mutex_init(&runs->lock, NULL);
  pthread_cond_init(&runs->execution_ended, NULL);
  return runs;
}

void runs_free(Runs *runs) {
  pthread_cond_destroy(&runs->execution_ended);
  pthread_mutex_destroy(&runs->lock);
  pthread_mutex_destroy(&runs->report_lock);
  arena_free(runs->arena);
}

// Before the build reads its files, so that an edit during the run counts as one after it.
static Winnow__BuildState *survey_build(const Run *run, Arena *arena) {
  Arena *scratch = arena_new();
  const Build *build = build_find(run->project.root, run->caller, scratch);
  Winnow__BuildState *state = build_state(build, &run->project, arena);
  arena_free(scratch);
  return state;
}

bool run_begin(Runs *runs, Store *store, const Winnow__BeginRunRequest *request, Run **out,
               Error *err) {
  Arena *arena = arena_new();
  OpenRun *open = ARENA_NEW(arena, OpenRun);
  *open = (OpenRun){.runs = runs, .arena = arena, .holders = 1};
  open->run.id = bytes_random(arena, 16);
  open->run.all = request->all;
  open->run.caller = message_copy(arena, request->caller);
  if (!project_open(store, open->run.caller->folder, arena, &open->run.project, err)) {
    arena_free(arena);
    return false;
  }
  open->build = survey_build(&open->run, arena);
  pthread_mutex_lock(&runs->lock);
  open->next = runs->first;
  runs->first = open;
  pthread_mutex_unlock(&runs->lock);
  *out = &open->run;
  return true;
}

bool run_join(Runs *runs, Bytes id, Run **out, Error *err) {
  pthread_mutex_lock(&runs->lock);
  OpenRun *open = runs->first;
  while (open && !bytes_equal(open->run.id, id))
    open = open->next;
  if (open)
    open->holders++;
  pthread_mutex_unlock(&runs->lock);
  if (!open)
    return error_set(err, ERROR_BAD_INPUT, "the daemon does not know this run, or it has ended");
  *out = &open->run;
  return true;
}

void run_release(Run *run) {
  OpenRun *open = (OpenRun *)run;
  Runs *runs = open->runs;
  pthread_mutex_lock(&runs->lock);
  if (--open->holders == 0) {
    OpenRun **link = &runs->first;
    while (*link != open)
      link = &(*link)->next;
    *link = open->next;
    arena_free(open->arena);
  }
  pthread_mutex_unlock(&runs->lock);
}

RunStart *run_note_start(Run *run, const Winnow__Start *start) {
  OpenRun *open = (OpenRun *)run;
  pthread_mutex_lock(&open->runs->lock);
  TableEntry *slot = table_enter(open->arena, &open->starts, bytes_of_field(start->id));
  if (!slot->value)
    slot->value = arena_copy(open->arena,
                             &(RunStart){.open = open, .start = message_copy(open->arena, start)},
                             sizeof(RunStart));
  RunStart *noted = slot->value;
  pthread_mutex_unlock(&open->runs->lock);
  return noted;
}

void run_note_found(RunStart *start, DecisionList decisions) {
  OpenRun *open = start->open;
  pthread_mutex_lock(&open->runs->lock);
  LIST_EACH (decision, decisions)
    table_add(open->arena, &start->tests, (*decision)->test);
  pthread_mutex_unlock(&open->runs->lock);
}

void run_note_execution(Run *run, bool begins) {
  OpenRun *open = (OpenRun *)run;
  pthread_mutex_lock(&open->runs->lock);
  open->executions = begins ? open->executions + 1 : open->executions - 1;
  pthread_cond_broadcast(&open->runs->execution_ended);
  pthread_mutex_unlock(&open->runs->lock);
}

// A JVM that died may have left a chunk on its socket. One that outlives the run is not waited out.
static void await_executions(OpenRun *open) {
  struct timespec limit = {.tv_sec = clock_micros() / 1000000 + STRAGGLER_SECONDS};
  while (open->executions)
    if (pthread_cond_timedwait(&open->runs->execution_ended, &open->runs->lock, &limit) != 0)
      return;
}

static Tally *tally_of(OpenRun *open, const char *suite, const char *test) {
  const char *key = text_format(open->arena, "%s\n%s", suite, test);
  TableEntry *slot = table_enter(open->arena, &open->tallies, bytes_of_text(key));
  if (!slot->value)
    slot->value = ARENA_NEW(open->arena, Tally);
  return slot->value;
}

void run_note_plan(Run *run, bool is_new_jvm, DecisionList decisions, uint32_t other_tests) {
  OpenRun *open = (OpenRun *)run;
  pthread_mutex_lock(&open->runs->lock);
  open->jvms += is_new_jvm;
  open->other_tests += other_tests;
  LIST_EACH (decision, decisions) {
    // A retry is planned again, but the first reason to run is the one that explains.
    Tally *tally = tally_of(open, (*decision)->suite, (*decision)->test);
    if (!tally->decision || !tally->decision->run)
      tally->decision = message_copy(open->arena, *decision);
  }
  pthread_mutex_unlock(&open->runs->lock);
}

void run_note_results(Run *run, const char *suite, const Winnow__TraceChunk *chunk) {
  OpenRun *open = (OpenRun *)run;
  pthread_mutex_lock(&open->runs->lock);
  for (size_t i = 0; i < chunk->n_results; i++) {
    const Winnow__TestResult *result = chunk->results[i];
    Tally *tally = tally_of(open, suite, result->test ? result->test->name : "");
    tally->left_out = result->outcome == OUTCOME(DISABLED) || result->outcome == OUTCOME(LEFT_OUT);
    tally->ran |= !tally->left_out;
    tally->failed |= result->outcome == OUTCOME(FAILED);
    tally->micros += result->duration_micros;
  }
  pthread_mutex_unlock(&open->runs->lock);
}

static void count(const Tally *tally, Winnow__RunSummary *summary) {
  Winnow__Decision *decision = tally->decision;
  if (tally->ran && !decision->run) {
    decision->run = true;
    decision->cause = CAUSE(DOUBT);
    decision->reason = "its runner has no way to skip it";
  }
  if (tally->ran)
    decision->duration_micros = tally->micros;
  decision->failed = tally->failed;
  summary->failed += tally->failed;
  summary->ran += tally->ran || (decision->run && !tally->left_out);
  if (decision->cause == CAUSE(UNAFFECTED)) {
    summary->skipped++;
    summary->saved_micros += decision->duration_micros;
  }
}

// The filter was not in use if a JVM has found one of the tests that it names.
static void count_left_out(OpenRun *open, Offer offer, Winnow__RunSummary *summary) {
  LIST_EACH (decision, offer.left_out)
    if (tally_of(open, (*decision)->suite, (*decision)->test)->decision)
      return;
  LIST_EACH (decision, offer.left_out) {
    tally_of(open, (*decision)->suite, (*decision)->test)->decision =
        message_copy(open->arena, *decision);
    summary->left_out += (*decision)->cause == CAUSE(UNAFFECTED);
  }
  summary->nothing_to_run = offer.nothing_to_run && offer.left_out.count;
}

static DecisionList count_all(OpenRun *open, Offer offer, Winnow__RunSummary *out, Arena *arena) {
  DecisionList decisions = {0};
  out->jvms = open->jvms;
  out->ran = open->other_tests;
  count_left_out(open, offer, out);
  TABLE_EACH (entry, open->tallies) {
    const Tally *tally = entry->value;
    if (tally->decision) {
      count(tally, out);
      LIST_PUSH(arena, &decisions, tally->decision);
    }
  }
  return decisions;
}

static StartList list_starts(const OpenRun *open, Arena *arena) {
  StartList starts = {0};
  TABLE_EACH (entry, open->starts) {
    const RunStart *noted = entry->value;
    Winnow__Start *start = arena_copy(arena, noted->start, sizeof *start);
    TABLE_EACH (test, noted->tests)
      MESSAGE_PUSH(arena, start, tests, (char *)test->key.data);
    LIST_PUSH(arena, &starts, start);
  }
  return starts;
}

static bool update_report(const OpenRun *open, Store *store, DecisionList decisions,
                          StartList starts, Winnow__RunEnd *end, Error *err) {
  Arena *arena = arena_new();
  Winnow__RunReport *report;
  Error damaged; // Such a report is replaced.
  pthread_mutex_lock(&open->runs->report_lock);
  if (!store_get_report(store, open->run.project.root, arena, &report, &damaged) || !report)
    report = MESSAGE_NEW(arena, run_report);
  if (decisions.count) {
    report->time_micros = end->time_micros;
    report->decisions = decisions.items;
    report->n_decisions = decisions.count;
    stats_add_run(report, end->summary, arena);
  }
  report->last_end = end;
  starts_add(report, starts, open->build, arena);
  bool ok = store_put_report(store, open->run.project.root, report, err);
  pthread_mutex_unlock(&open->runs->report_lock);
  arena_free(arena);
  return ok;
}

bool run_end(Run *run, Store *store, const Winnow__EndRunRequest *request, Offer offer,
             Winnow__RunSummary *out, Error *err) {
  OpenRun *open = (OpenRun *)run;
  Arena *arena = arena_new();
  pthread_mutex_lock(&open->runs->lock);
  await_executions(open);
  DecisionList decisions = count_all(open, offer, out, arena);
  StartList starts = list_starts(open, arena);
  pthread_mutex_unlock(&open->runs->lock);
  Winnow__RunEnd *end = MESSAGE_NEW(arena, run_end);
  end->time_micros = clock_micros();
  end->summary = out;
  end->warning = request->warning;
  end->note = request->note;
  bool ok = update_report(open, store, decisions, starts, end, err);
  arena_free(arena);
  return ok;
}
