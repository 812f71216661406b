#include "select/ask/judge.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/ask/unbuilt.h"
#include "select/rules/cause.h"

typedef struct Judge {
  const Inquiry *inquiry;
  const Build *build; // NULL if the starts are known to be today's.
  const Winnow__BuildState *now;
  const Winnow__RunReport *report; // With its starts and builds alone.
  Arena *arena;
  Error *err;
} Judge;

// A start, as it would be now.
typedef struct Hearing {
  const Winnow__Start *start;
  Table tests;
  bool is_open;
  Suite *suite; // NULL if its classes have not been built.
  const Winnow__Snapshot *earlier;
  const char *doubt;
} Hearing;

static bool load_earlier(const Judge *judge, Hearing *hearing) {
  Store *store = judge->inquiry->store;
  const Image *image;
  Digest id;
  bool is_stored = false;
  if (digest_from_bytes(bytes_of_field(hearing->start->launch->snapshot), &id) &&
      !store_has_blob(store, id, &is_stored, judge->err))
    return false;
  if (is_stored && !image_load(store, id, hearing->suite->base, judge->arena, &image, judge->err))
    return false;
  hearing->earlier = is_stored ? image->snapshot : NULL;
  return true;
}

// Classes that are stale are no failure here: Failsafe's jar may be, while Surefire's are not.
static bool open_hearing(Judge *judge, Hearing *hearing) {
  const Inquiry *inquiry = judge->inquiry;
  const Winnow__Launch *launch = hearing->start->launch;
  Arena *arena = judge->arena;
  if (hearing->is_open)
    return true;
  hearing->is_open = true;
  if (!(inquiry->only_decides ? suite_glance : suite_reopen)(
          inquiry->store, inquiry->files, inquiry->project, launch, inquiry->caller, arena,
          &hearing->suite, judge->err)) {
    hearing->doubt = text_copy(arena, judge->err->message);
    return judge->err->kind == ERROR_STALE;
  }
  if (!load_earlier(judge, hearing))
    return false;
  if (inquiry->as_of_micros || !judge->build)
    return true; // The question is about this very start, so no other need be foreseen.
  hearing->doubt = starts_obstacle(judge->report, hearing->start, judge->build, judge->now,
                                   inquiry->project, arena);
  if (!hearing->doubt)
    hearing->doubt =
        unbuilt_find(hearing->suite, hearing->earlier, hearing->start->time_micros, arena);
  return true;
}

static void make_run(Winnow__Decision *decision, Winnow__Decision__Cause cause,
                     const char *reason) {
  decision->run = true;
  decision->cause = cause;
  decision->reason = (char *)reason;
  decision->change = NULL;
}

static bool decide_in(const Judge *judge, const Hearing *hearing, const Ruling *ruling,
                      DecisionList *out) {
  Question question = {.suite = hearing->suite ? hearing->suite : ruling->suite,
                       .tests = ruling->tests.items,
                       .test_count = ruling->tests.count,
                       .recorder_version = RECORDER_VERSION,
                       .by_class = judge->inquiry->by_class,
                       .no_proofs = judge->inquiry->no_proofs,
                       .no_paths = judge->inquiry->no_paths,
                       .as_of_micros = judge->inquiry->as_of_micros};
  if (!decide(&question, judge->arena, out, judge->err))
    return false;
  for (size_t i = 0; hearing->doubt && i < out->count; i++)
    if (!out->items[i]->run)
      make_run(out->items[i], CAUSE(ENVIRONMENT), hearing->doubt);
  return true;
}

// A test that no start has found may turn up in any of the last run's.
static bool is_heard(const Hearing *hearings, size_t count, const Hearing *hearing,
                     const char *test) {
  if (table_has(&hearing->tests, test))
    return true;
  for (size_t i = 0; i < count; i++)
    if (table_has(&hearings[i].tests, test))
      return false;
  return hearing->start->time_micros == hearings[0].start->time_micros;
}

static bool hear(Judge *judge, Hearing *hearings, Hearing *hearing, Ruling *ruling) {
  DecisionList decisions = {0};
  for (size_t i = 0; i < ruling->tests.count; i++) {
    if (ruling->starts.count > 1 &&
        !is_heard(hearings, ruling->starts.count, hearing, ruling->tests.items[i]->name))
      continue;
    if (!decisions.count &&
        !(open_hearing(judge, hearing) && decide_in(judge, hearing, ruling, &decisions)))
      return false;
    Winnow__Decision **decision = &ruling->decisions.items[i];
    if (!*decision || (!(*decision)->run && decisions.items[i]->run))
      *decision = decisions.items[i];
  }
  return true;
}

static void run_for_new_heirs(Ruling *ruling, Arena *arena) {
  for (size_t i = 0; i < ruling->tests.count; i++) {
    Winnow__Decision *decision = ruling->decisions.items[i];
    const char *heir =
        decision->run ? NULL
                      : listing_new_heir(ruling->suite->program, ruling->tests.items[i], arena);
    if (heir)
      make_run(decision, CAUSE(NEW),
               text_format(arena, "it has no record in %s", text_replace(arena, heir, "/", ".")));
  }
}

// The members of a group may have been heard apart.
static void complete_groups(Ruling *ruling, Arena *arena) {
  Table running = {0};
  for (size_t i = 0; i < ruling->tests.count; i++)
    if (ruling->decisions.items[i]->run && *ruling->tests.items[i]->group)
      table_add(arena, &running, ruling->tests.items[i]->group);
  for (size_t i = 0; running.entries.count && i < ruling->tests.count; i++)
    if (ruling->decisions.items[i]->cause == CAUSE(UNAFFECTED) &&
        table_has(&running, ruling->tests.items[i]->group))
      make_run(ruling->decisions.items[i], CAUSE(GROUP), "another test of its group must run");
}

// By the first start whose classes are built. If there is none, the error is that of the last.
static bool list_tests(Judge *judge, Hearing *hearings, Ruling *ruling) {
  const Inquiry *inquiry = judge->inquiry;
  for (size_t i = 0; i < ruling->starts.count && !ruling->suite; i++) {
    if (!open_hearing(judge, &hearings[i]))
      return false;
    ruling->suite = hearings[i].suite;
    ruling->earlier = hearings[i].earlier;
    ruling->doubt = hearings[i].doubt;
  }
  TestList all = {0};
  if (!ruling->suite || !listing_of_tests(ruling->suite, judge->arena, &all, judge->err))
    return false;
  size_t count = 0;
  LIST_EACH (test, all)
    if (!inquiry->picks || inquiry->picks(inquiry->context, *test))
      all.items[count++] = *test;
  ruling->tests = (TestList){all.items, count, count};
  ruling->decisions =
      (DecisionList){ARENA_ARRAY(judge->arena, Winnow__Decision *, count), count, count};
  return true;
}

static bool rule_on(Judge *judge, Ruling *ruling) {
  size_t count = ruling->starts.count;
  Hearing *hearings = ARENA_ARRAY(judge->arena, Hearing, count);
  for (size_t i = 0; i < count; i++) {
    hearings[i].start = ruling->starts.items[i];
    for (size_t j = 0; count > 1 && j < hearings[i].start->n_tests; j++)
      table_add(judge->arena, &hearings[i].tests, hearings[i].start->tests[j]);
  }
  if (!list_tests(judge, hearings, ruling))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!hear(judge, hearings, &hearings[i], ruling))
      return false;
  run_for_new_heirs(ruling, judge->arena);
  complete_groups(ruling, judge->arena);
  return true;
}

// A run that never ended, or one of an older winnow, has left a launch and no start.
static StartList find_starts(const Judge *judge, Winnow__Launch *launch) {
  StartList starts = starts_of_suite(judge->report, launch->suite_name, judge->arena);
  if (!starts.count) {
    LIST_PUSH(judge->arena, &starts, MESSAGE_NEW(judge->arena, start));
    starts.items[0]->launch = launch;
  }
  return starts;
}

// A checkout may have both builds, and the classes of only one be fresh.
static bool is_for_tool(const Winnow__Start *start, Winnow__Filter__Tool tool) {
  bool is_gradle = *start->task_folder || strstr(start->launch->suite_name, "build/classes/");
  return tool == WINNOW__FILTER__TOOL__GRADLE
             ? is_gradle
             : tool != WINNOW__FILTER__TOOL__SUREFIRE || !is_gradle;
}

bool judge_checkout(const Inquiry *inquiry, Arena *arena, Judgement *out, Error *err) {
  const Project *project = inquiry->project;
  Judge judge = {.inquiry = inquiry, .arena = arena, .err = err};
  LaunchList launches = {0};
  *out = (Judgement){0};
  if (!store_get_launches(inquiry->store, project->root, arena, &launches, err) ||
      !starts_load(inquiry->store, inquiry->files, project->root, arena, &judge.report, err))
    return false;
  if (!launches.count)
    return true;
  out->build = judge.build = build_find(project->root, inquiry->caller, arena);
  judge.now = build_state(judge.build, project, arena);
  LIST_EACH (launch, launches) {
    if ((*launch)->jvm && !folder_exists((*launch)->jvm->folder))
      continue; // Its module has been deleted.
    Ruling ruling = {.starts = find_starts(&judge, *launch)};
    if (!is_for_tool(ruling.starts.items[0], inquiry->tool))
      continue;
    if (!rule_on(&judge, &ruling))
      return false;
    LIST_PUSH(arena, &out->rulings, ruling);
  }
  return true;
}

bool judge_starts(const Inquiry *inquiry, StartList starts, Arena *arena, Ruling *out, Error *err) {
  *out = (Ruling){.starts = starts};
  return rule_on(&(Judge){.inquiry = inquiry, .arena = arena, .err = err}, out);
}

DecisionList judgement_decisions(const Judgement *judgement, Arena *arena) {
  DecisionList decisions = {0};
  LIST_EACH (ruling, judgement->rulings)
    LIST_EACH (decision, ruling->decisions)
      LIST_PUSH(arena, &decisions, *decision);
  return decisions;
}
