#include "select/run.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "graph/recording.h"
#include "select/build/state.h"
#include "select/explain/stats.h"
#include "select/fleet/trust.h"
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
  Table texts;   // A set, of those that many decisions share.
  Buffer key;    // For looking up a tally.
  bool has_audited;
  uint32_t jvms, other_tests;
  size_t executions; // That have been planned and have not ended.
} OpenRun;

struct RunStart {
  OpenRun *open;
  Winnow__Start *start;
  TextList tests; // Some may recur.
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

static bool take_options(Run *run, const Winnow__BeginRunRequest *request, Arena *arena,
                         Error *err) {
  run->all = request->all && !request->shadow;
  run->shadow = request->shadow;
  run->audit_percent = request->audit_percent;
  if (!(run->audit_percent >= 0 && run->audit_percent <= 100))
    return error_set(err, ERROR_BAD_INPUT, "an audit takes 0 to 100 percent, not %g",
                     run->audit_percent);
  if ((run->all || run->shadow) && run->audit_percent > 0)
    return error_set(err, ERROR_BAD_INPUT, "a run that skips nothing has nothing to audit");
  run->shard = request->shard ? request->shard->index : 0;
  return !request->shard ||
         partition_open(message_copy(arena, request->shard), arena, &run->partition, err);
}

bool run_begin(Runs *runs, Store *store, const Winnow__BeginRunRequest *request, Run **out,
               Error *err) {
  Arena *arena = arena_new();
  OpenRun *open = ARENA_NEW(arena, OpenRun);
  *open = (OpenRun){.runs = runs, .arena = arena, .holders = 1, .key.arena = arena};
  open->run.id = bytes_random(arena, 16);
  open->run.sightings = sightings_new(arena);
  open->run.caller = message_copy(arena, request->caller);
  if (!take_options(&open->run, request, arena, err) ||
      !project_open(store, open->run.caller->folder, arena, &open->run.project, err)) {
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
    LIST_PUSH(open->arena, &start->tests, text_copy(open->arena, (*decision)->test));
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
  open->key.size = 0;
  buffer_add(&open->key, suite, strlen(suite) + 1);
  buffer_add(&open->key, test, strlen(test));
  TableEntry *slot = table_enter(open->arena, &open->tallies, buffer_bytes(&open->key));
  if (!slot->value)
    slot->value = ARENA_NEW(open->arena, Tally);
  return slot->value;
}

bool run_has_taken(Run *run, const char *suite, const char *test) {
  OpenRun *open = (OpenRun *)run;
  pthread_mutex_lock(&open->runs->lock);
  const Winnow__Decision *decision = tally_of(open, suite, test)->decision;
  bool is_taken = decision && decision->cause != CAUSE(OTHER_SHARD);
  pthread_mutex_unlock(&open->runs->lock);
  return is_taken;
}

void run_try_skipped(Run *run, Winnow__Test *const *tests, DecisionList decisions, Arena *arena) {
  OpenRun *open = (OpenRun *)run;
  if (run->shadow)
    trust_shadow(decisions, arena);
  if (run->audit_percent <= 0)
    return;
  uint64_t seed = hash_bytes(0, bytes_random(arena, sizeof seed));
  pthread_mutex_lock(&open->runs->lock);
  Audit audit = {run->audit_percent, seed, .wants_one = !open->has_audited};
  open->has_audited |= trust_audit(audit, tests, decisions, arena) > 0;
  pthread_mutex_unlock(&open->runs->lock);
}

static int weight_of(const Winnow__Decision *decision) {
  if (!decision->run)
    return decision->cause == CAUSE(OTHER_SHARD) ? 0 : 1;
  return trust_is_trial(decision) ? 2 : 3;
}

// A test may be planned again, under another suite class or as a retry. The first of the weightiest
// decisions explains it; but a retry must not hide a miss.
static bool is_replaced(const Tally *tally, const Winnow__Decision *decision) {
  if (!tally->decision)
    return true;
  return weight_of(decision) > weight_of(tally->decision) &&
         !(tally->failed && tally->decision->run);
}

static char *share_text(OpenRun *open, const char *text) {
  return (char *)table_enter(open->arena, &open->texts, bytes_of_text(text))->key.data;
}

// Most decisions are plain skips, which are many times quicker to copy by hand.
static Winnow__Decision *keep_decision(OpenRun *open, const Winnow__Decision *decision) {
  if (decision->change || decision->n_path || decision->n_affects || *decision->inherited_from)
    return message_copy(open->arena, decision);
  Winnow__Decision *copy = arena_copy(open->arena, decision, sizeof *decision);
  copy->test = text_copy(open->arena, decision->test);
  copy->suite = share_text(open, decision->suite);
  copy->reason = share_text(open, decision->reason);
  copy->inherited_from = "";
  return copy;
}

void run_note_plan(Run *run, bool is_new_jvm, DecisionList decisions, uint32_t other_tests) {
  OpenRun *open = (OpenRun *)run;
  pthread_mutex_lock(&open->runs->lock);
  open->jvms += is_new_jvm;
  open->other_tests += other_tests;
  LIST_EACH (decision, decisions) {
    Tally *tally = tally_of(open, (*decision)->suite, (*decision)->test);
    if (is_replaced(tally, *decision))
      tally->decision = keep_decision(open, *decision);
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

static void count_trial(Winnow__Decision *decision, Winnow__RunSummary *summary) {
  decision->missed = decision->failed;
  summary->missed += decision->missed;
  if (decision->cause == CAUSE(AUDIT)) {
    summary->audited++;
  } else {
    summary->would_skip++;
    summary->would_save_micros += decision->duration_micros;
  }
}

static void count(const Tally *tally, Winnow__RunSummary *summary) {
  Winnow__Decision *decision = tally->decision;
  if (tally->ran && !decision->run) {
    summary->in_every_shard += decision->cause == CAUSE(OTHER_SHARD);
    decision->run = true;
    decision->cause = CAUSE(DOUBT);
    decision->reason = "its runner has no way to skip it";
  }
  if (tally->ran)
    decision->duration_micros = tally->micros;
  decision->failed = tally->failed;
  summary->failed += tally->failed;
  bool ran = tally->ran || (decision->run && !tally->left_out);
  summary->ran += ran;
  summary->in_other_shards += decision->cause == CAUSE(OTHER_SHARD);
  if (ran && trust_is_trial(decision)) {
    count_trial(decision, summary);
    summary->unfinished += !tally->ran;
  }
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
  const Run *run = &open->run;
  LIST_EACH (decision, offer.left_out) {
    // Every shard has the same filter, and one of them counts the test.
    if (run->shard && partition_place(&run->partition, (*decision)->test) != run->shard)
      continue;
    tally_of(open, (*decision)->suite, (*decision)->test)->decision =
        message_copy(open->arena, *decision);
    summary->left_out += (*decision)->cause == CAUSE(UNAFFECTED);
  }
  summary->nothing_to_run = offer.nothing_to_run && offer.left_out.count;
}

static void name_misses(DecisionList decisions, Winnow__RunSummary *summary, Arena *arena) {
  TextList names = {0};
  LIST_EACH (decision, decisions)
    if ((*decision)->missed)
      LIST_PUSH(arena, &names, text_copy(arena, (*decision)->test));
  text_list_sort(&names);
  summary->misses = (char **)names.items;
  summary->n_misses = names.count;
}

static DecisionList count_all(OpenRun *open, Offer offer, Winnow__RunSummary *out, Arena *arena) {
  DecisionList decisions = {0};
  out->jvms = open->jvms;
  out->ran = open->other_tests;
  out->shard = open->run.shard;
  out->shards = open->run.partition.count;
  out->in_every_shard = out->shard ? open->other_tests : 0;
  out->shadow = open->run.shadow;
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
    start->tests = arena_copy(arena, noted->tests.items, noted->tests.count * sizeof(char *));
    start->n_tests = noted->tests.count;
    sightings_give(open->run.sightings, start, arena);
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
             Arena *answer, Winnow__RunSummary *out, Error *err) {
  OpenRun *open = (OpenRun *)run;
  Arena *arena = arena_new();
  pthread_mutex_lock(&open->runs->lock);
  await_executions(open);
  DecisionList decisions = count_all(open, offer, out, arena);
  name_misses(decisions, out, answer);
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
