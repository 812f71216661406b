#include "select/forks/forks.h"

#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "select/ask/census.h"
#include "select/ask/engines.h"
#include "select/ask/inspect.h"
#include "select/forks/outline.h"
#include "select/forks/token.h"

typedef struct Advisor {
  Run *run;
  const Ruling *ruling;
  Census census;
  Table sightings; // By class.
  Bitset given;    // The tests in `skipped`. Surefire may search both a class and its inner one.
  DecisionList skipped;
  Arena *arena;
} Advisor;

static Advisor advisor_new(Run *run, const Ruling *ruling, Arena *arena) {
  Advisor advisor = {
      .run = run, .ruling = ruling, .census = census_take(ruling, arena), .arena = arena};
  const Winnow__Start *start = ruling->starts.items[0];
  for (size_t i = 0; i < start->n_sightings; i++)
    table_put(arena, &advisor.sightings, start->sightings[i]->name, start->sightings[i]);
  return advisor;
}

// The decisions go by each test's latest record, which may be of another JVM or of a suite. They
// count only if those are the very tests that were sighted.
static bool is_idle(const Advisor *advisor, const Winnow__Sighting *sighting, IdList tests) {
  const Ruling *ruling = advisor->ruling;
  const Family *family =
      table_get(&advisor->census.families, census_family_of(sighting->name, advisor->arena));
  if (!family || !family->is_idle || !text_list_has(&family->classes, sighting->name))
    return false;
  uint64_t sum = 0;
  LIST_EACH (index, tests) {
    if (ruling->decisions.items[*index]->run || *ruling->tests.items[*index]->suites)
      return false;
    sum += outline_of_test(ruling->tests.items[*index]);
  }
  return sum == sighting->tests &&
         outline_of_class(ruling->suite, sighting->name) == sighting->outline;
}

// NULL if it has overloads, of which only a JVM can tell the tests; empty if it has no method.
static const char *descriptor_of(Program *program, const char *test, Arena *arena) {
  const char *hash = strchr(test, '#'), *descriptor = "";
  Table levels = {0};
  program_supertypes(program, inspect_class_of(test, arena), arena, &levels);
  for (size_t i = 0; hash && i < levels.entries.count; i++) {
    const Class *level = program_class(program, table_key(&levels, i));
    for (size_t j = 0; level && j < level->methods.count; j++) {
      const Member *method = &level->methods.items[j];
      if (!text_equal(method->name, hash + 1) || !method->declaration.annotations.count ||
          member_has(method, ACC_SYNTHETIC))
        continue;
      if (*descriptor && !text_equal(descriptor, method->descriptor))
        return NULL;
      descriptor = method->descriptor;
    }
  }
  return descriptor;
}

// NULL if the tests cannot be named as a JVM would report them.
static Winnow__ForkAdvice__IdleClass *describe(const Advisor *advisor, IdList tests) {
  Arena *arena = advisor->arena;
  Winnow__ForkAdvice__IdleClass *idle = MESSAGE_NEW(arena, fork_advice__idle_class);
  LIST_EACH (index, tests) {
    if (bitset_has(&advisor->given, *index))
      continue;
    const Winnow__Decision *decision = advisor->ruling->decisions.items[*index];
    Winnow__ForkAdvice__SkippedTest *test = MESSAGE_NEW(arena, fork_advice__skipped_test);
    test->test = decision->test;
    test->reason = decision->reason;
    test->method_descriptor =
        (char *)descriptor_of(advisor->ruling->suite->program, test->test, arena);
    if (!test->method_descriptor)
      return NULL;
    MESSAGE_PUSH(arena, idle, tests, test);
  }
  return idle;
}

static void advise_on_class(Advisor *advisor, const char *name, Winnow__ForkAdvice *out) {
  Arena *arena = advisor->arena;
  const char *class = inspect_class_of(name, arena);
  const Winnow__Sighting *sighting = table_get(&advisor->sightings, class);
  const IdList *members = table_get(&advisor->census.members, class);
  IdList tests = members ? *members : (IdList){0};
  Winnow__ForkAdvice__IdleClass *idle =
      sighting && is_idle(advisor, sighting, tests) ? describe(advisor, tests) : NULL;
  if (!idle)
    return;
  idle->name = (char *)name;
  MESSAGE_PUSH(arena, out, idle, idle);
  sightings_keep(advisor->run->sightings, out->token, sighting);
  LIST_EACH (index, tests)
    if (bitset_add(arena, &advisor->given, *index))
      LIST_PUSH(arena, &advisor->skipped, advisor->ruling->decisions.items[*index]);
}

// Leaves what a JVM would have left, since explanations go by the last run's snapshot.
static bool stand_in_for_jvm(const Advisor *advisor, Error *err) {
  Run *run = advisor->run;
  const Ruling *ruling = advisor->ruling;
  const Suite *suite = ruling->suite;
  Winnow__Start renewed = *ruling->starts.items[0];
  renewed.launch = message_copy(advisor->arena, renewed.launch);
  renewed.launch->snapshot = field_of_bytes(advisor->arena, digest_bytes(&suite->snapshot_id));
  if (!store_put_launch(suite->store, run->project.root, renewed.launch, err))
    return false;
  sightings_note_jvm(run->sightings, renewed.launch);
  run_note_start(run, &renewed);
  LIST_EACH (start, ruling->starts)
    run_note_start(run, *start);
  run_note_plan(run, true, advisor->skipped, 0);
  return true;
}

static bool skips_all_it_may(const Run *run) {
  return !run->all && !run->shadow && run->audit_percent <= 0 && !run->shard;
}

bool forks_advise(Store *store, FileCache *files, Run *run, const Winnow__ForkRequest *request,
                  Arena *arena, Winnow__ForkAdvice *out, Error *err) {
  if (!token_make(files, &run->project, request, arena, &out->token, err))
    return false;
  sightings_begin(run->sightings, out->token);
  if (!skips_all_it_may(run) || request->recorder_version != RECORDER_VERSION)
    return true;
  const Winnow__RunReport *report;
  Error left_to_the_jvm; // It will meet the same, and say so.
  if (!starts_load(store, files, run->project.root, arena, &report, &left_to_the_jvm))
    return true;
  StartList starts = token_find_starts(report, out->token, request->java, arena);
  // With no caller: the token vouches for the variables.
  Inquiry inquiry = {.store = store, .files = files, .project = &run->project, .no_paths = true};
  Ruling ruling;
  if (!starts.count || !starts.items[0]->n_sightings ||
      !judge_starts(&inquiry, starts, arena, &ruling, &left_to_the_jvm) ||
      engines_have_foreign_listener(ruling.suite, arena))
    return true;
  Advisor advisor = advisor_new(run, &ruling, arena);
  for (size_t i = 0; i < request->n_classes; i++)
    advise_on_class(&advisor, request->classes[i], out);
  return program_check(ruling.suite->program, err) &&
         (!advisor.skipped.count || stand_in_for_jvm(&advisor, err));
}

void forks_end(Store *store, FileCache *files, Run *run, const Winnow__ForksEnded *request,
               Arena *arena) {
  const Winnow__Launch *launch = sightings_launch(run->sightings, request->token, arena);
  Suite *suite;
  Error costs_a_fork;
  if (!launch ||
      !suite_glance(store, files, &run->project, launch, NULL, arena, &suite, &costs_a_fork) ||
      !bytes_equal(digest_bytes(&suite->snapshot_id), bytes_of_field(launch->snapshot)))
    return;
  for (size_t i = 0; i < request->n_classes; i++) {
    Winnow__Sighting *sighting = MESSAGE_NEW(arena, sighting);
    sighting->name = inspect_class_of(request->classes[i], arena);
    sighting->tests = sightings_tests(run->sightings, request->token, sighting->name);
    sighting->outline = outline_of_class(suite, sighting->name);
    // A test's record tells of its own failure, but nothing tells of that of a class without any.
    if ((sighting->tests || !request->has_failures) && program_check(suite->program, &costs_a_fork))
      sightings_keep(run->sightings, request->token, sighting);
  }
}
