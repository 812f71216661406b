#include "select/jvm.h"

#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "select/ask/listing.h"
#include "select/fleet/parties.h"
#include "select/rules/inputs.h"

struct Jvm {
  Arena *arena;
  Run *run;
  Suite *suite;
  Review *review; // Kept, since some frameworks plan one class at a time.
  Intake *intake; // NULL once the trace cannot go on.
  Winnow__Recording *recording;
  bool has_planned, is_executing;
  bool is_stored;    // Some of the recording is in the store.
  bool is_unchecked; // Some has been stored since the classes were last compared with the snapshot.
};

static Winnow__Recording *describe_recording(const Jvm *jvm, uint32_t recorder_version) {
  Arena *arena = jvm->arena;
  Winnow__Recording *recording = MESSAGE_NEW(arena, recording);
  recording->id = field_of_bytes(arena, bytes_random(arena, 16));
  recording->suite = field_of_bytes(arena, digest_bytes(&jvm->suite->id));
  recording->snapshot = field_of_bytes(arena, digest_bytes(&jvm->suite->snapshot_id));
  recording->run = field_of_bytes(arena, jvm->run->id);
  recording->time_micros = clock_micros();
  recording->recorder_version = recorder_version;
  return recording;
}

bool jvm_open(Store *store, FileCache *files, Run *run, const Winnow__OpenSuiteRequest *request,
              Jvm **out, Error *err) {
  Arena *arena = arena_new();
  Jvm *jvm = ARENA_NEW(arena, Jvm);
  *jvm = (Jvm){.arena = arena, .run = run};
  const Winnow__Jvm *started = message_copy(arena, request->jvm);
  if (!suite_open(store, files, &run->project, started, run->caller, arena, &jvm->suite, err)) {
    jvm_close(jvm);
    return false;
  }
  jvm->intake = intake_new(jvm->suite->program, inputs_complete, jvm->suite, arena);
  jvm->recording = describe_recording(jvm, request->recorder_version);
  jvm->review = review_new(jvm->suite, request->recorder_version, true, arena);
  sightings_note_jvm(run->sightings, jvm->suite->launch);
  *out = jvm;
  return true;
}

static void set_executing(Jvm *jvm, bool is_executing) {
  if (jvm->is_executing != is_executing)
    run_note_execution(jvm->run, is_executing);
  jvm->is_executing = is_executing;
}

void jvm_close(Jvm *jvm) {
  Error nobody_to_tell;
  jvm_end_execution(jvm, false, &nobody_to_tell);
  Run *run = jvm->run;
  arena_free(jvm->arena);
  run_release(run);
}

const Suite *jvm_suite(const Jvm *jvm) {
  return jvm->suite;
}

// A JVM may go on to the tests of another module, in a loader that the snapshot knows nothing of.
static void run_strangers(const Suite *suite, TestList tests, Winnow__Decision **decisions) {
  for (size_t i = 0; i < tests.count; i++) {
    const Winnow__Test *test = tests.items[i];
    if (decisions[i]->run || !test->n_classes || program_entry(suite->program, test->classes[0]) ||
        program_find(suite->program, test->classes[0]))
      continue;
    decisions[i]->run = true;
    decisions[i]->cause = CAUSE(DOUBT);
    decisions[i]->reason = "its class is not on the class path that the JVM's first tests had";
  }
}

// A retry has only some tests of a party, which may give that another name.
static uint32_t shard_of(const Jvm *jvm, const Party *party, const Winnow__PlanRequest *request) {
  Winnow__Test *const *tests = request->tests;
  // The shard that it would be left to may not see this tie, and leave its tests to a third.
  if (request->ties_may_differ && party_may_span_classes(party, tests))
    return jvm->run->shard;
  LIST_EACH (member, party->members)
    if (run_has_taken(jvm->run, jvm->suite->name, tests[*member]->name))
      return jvm->run->shard;
  return partition_place(&jvm->run->partition, party->name);
}

// Has a decision for each test of another shard, and NULL for the rest.
static Winnow__Decision **pass_on(const Jvm *jvm, const Winnow__PlanRequest *request,
                                  Arena *arena) {
  const Run *run = jvm->run;
  Winnow__Decision **decisions = ARENA_ARRAY(arena, Winnow__Decision *, request->n_tests);
  bool divides = run->shard && !*request->why_all;
  PartyList parties = parties_form(request->tests, divides ? request->n_tests : 0, arena);
  LIST_EACH (party, parties) {
    uint32_t shard = shard_of(jvm, party, request);
    if (shard == run->shard)
      continue;
    char *reason = text_format(arena, "it is in shard %u/%u, and this is shard %u", shard,
                               run->partition.count, run->shard);
    LIST_EACH (member, party->members) {
      Winnow__Decision *decision = decisions[*member] = MESSAGE_NEW(arena, decision);
      decision->test = request->tests[*member]->name;
      decision->suite = (char *)jvm->suite->name;
      decision->cause = CAUSE(OTHER_SHARD);
      decision->reason = reason;
    }
  }
  return decisions;
}

static const char *why_all(const Jvm *jvm, const Winnow__PlanRequest *request) {
  if (jvm->run->all)
    return "all tests were asked for";
  return *request->why_all ? request->why_all : NULL;
}

static bool decide_own(const Jvm *jvm, const Winnow__PlanRequest *request, TestList tests,
                       Arena *arena, DecisionList *out, Error *err) {
  Question question = {.suite = jvm->suite,
                       .tests = tests.items,
                       .test_count = tests.count,
                       .recorder_version = jvm->recording->recorder_version,
                       .why_all = why_all(jvm, request)};
  if (!decide_in_jvm(&question, jvm->review, arena, out, err))
    return false;
  run_strangers(jvm->suite, tests, out->items);
  run_try_skipped(jvm->run, tests.items, *out, arena);
  return true;
}

bool jvm_plan(Jvm *jvm, const Winnow__PlanRequest *request, Arena *arena, DecisionList *out,
              Error *err) {
  Winnow__Decision **passed_on = pass_on(jvm, request, arena);
  TestList own = {0};
  for (size_t i = 0; i < request->n_tests; i++)
    if (!passed_on[i])
      LIST_PUSH(arena, &own, request->tests[i]);
  DecisionList decided = {0};
  if (!decide_own(jvm, request, own, arena, &decided, err))
    return false;
  for (size_t i = 0, next = 0; i < request->n_tests; i++)
    LIST_PUSH(arena, out, passed_on[i] ? passed_on[i] : decided.items[next++]);
  run_note_plan(jvm->run, !jvm->has_planned, *out, request->other_tests);
  sightings_note_plan(jvm->run->sightings, jvm->suite->launch, request);
  jvm->has_planned = true;
  set_executing(jvm, true);
  return true;
}

static bool drop_recording(Jvm *jvm, Error *err) {
  bool was_stored = jvm->is_stored;
  sightings_spoil(jvm->run->sightings, jvm->suite->launch);
  jvm->intake = NULL;
  jvm->is_stored = jvm->is_unchecked = false;
  return !was_stored ||
         store_drop_recording(jvm->suite->store, bytes_of_field(jvm->recording->id), err);
}

// Drops the recording because of `err`, and returns false.
static bool give_up(Jvm *jvm, Error *err) {
  return drop_recording(jvm, err) && error_wrap(err, "this run is not recorded");
}

// A framework may tell of a disabled test in every shard.
static bool is_of_other_shard(const Jvm *jvm, const Winnow__Record *record) {
  return jvm->run->shard &&
         (record->outcome == OUTCOME(DISABLED) || record->outcome == OUTCOME(LEFT_OUT)) &&
         !run_has_taken(jvm->run, jvm->suite->name, record->test->name);
}

bool jvm_take_trace(Jvm *jvm, const Winnow__TraceChunk *chunk, Arena *arena, Error *err) {
  if (!jvm->intake)
    return error_set(err, ERROR_BAD_INPUT, "this JVM's trace has been given up");
  run_note_results(jvm->run, jvm->suite->name, chunk);
  Taken taken;
  if (!intake_take(jvm->intake, chunk, arena, &taken, err))
    return give_up(jvm, err);
  RecordList records = {0};
  LIST_EACH (record, taken.records) {
    if (is_of_other_shard(jvm, *record))
      continue;
    (*record)->recording = jvm->recording->id;
    (*record)->run = jvm->recording->run;
    (*record)->time_micros = clock_micros();
    LIST_PUSH(arena, &records, *record);
  }
  if (!store_append(jvm->suite->store, jvm->recording, taken.chunk, records, err)) {
    jvm->intake = NULL;
    return false;
  }
  jvm->is_stored = jvm->is_unchecked = true;
  return true;
}

static bool confirm_recording(Jvm *jvm, Error *err) {
  const Suite *suite = jvm->suite;
  if (!jvm->is_unchecked)
    return true;
  if (!suite_check_unchanged(suite, err))
    return give_up(jvm, err);
  jvm->is_unchecked = false;
  return store_expire(suite->store, suite->id, config_expiry(suite->project->config),
                      clock_micros(), err);
}

bool jvm_end_execution(Jvm *jvm, bool discard, Error *err) {
  bool ok = discard ? drop_recording(jvm, err) : confirm_recording(jvm, err);
  set_executing(jvm, false);
  return ok;
}
