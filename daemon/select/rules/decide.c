#include "select/rules/decide.h"

#include <string.h>

#include "base/cancel.h"
#include "base/message.h"
#include "base/text.h"
#include "graph/recording.h"
#include "select/rules/roster.h"

// A JVM that plans a class at a time writes records between its plans. To bring a large roster up
// to date each time would take longer than to read those few tests' records.
enum { FEW_TESTS = 200 };

typedef struct Judge {
  const Question *question;
  Review *review;
  bool is_in_jvm;
  Arena *arena;         // For the decisions.
  Arena *scratch;       // For all that leads to them.
  const Roster *roster; // May be NULL.
  size_t next_enrolled;
} Judge;

static void conclude(Winnow__Decision *decision, Winnow__Decision__Cause cause,
                     const char *reason) {
  decision->cause = cause;
  decision->run = cause != CAUSE(UNAFFECTED) && cause != CAUSE(DISABLED);
  decision->reason = (char *)reason;
}

static void explain(const Judge *judge, const Winnow__Record *record, Finding finding,
                    Winnow__Decision *decision) {
  conclude(decision, finding.cause->kind, finding.cause->reason);
  decision->change = finding.cause->change;
  if (!judge->question->no_paths)
    review_trace(judge->review, record, finding, judge->arena, decision);
}

static bool ran_in_full(const Winnow__Record *record) {
  return record->outcome == OUTCOME(PASSED) || record->outcome == OUTCOME(FAILED) ||
         record->outcome == OUTCOME(ABORTED);
}

static const Winnow__Record *last_ran(const RecordList *records) {
  LIST_EACH (record, *records)
    if (ran_in_full(*record))
      return *record;
  return NULL;
}

static Finding check_record(const Judge *judge, const Winnow__Test *test,
                            const Winnow__Record *record) {
  static const Charge in_part = {CAUSE(INCOMPLETE), "only some of its invocations ran", NULL};
  static const Charge reshaped = {
      CAUSE(NEW), "its invocations, its group or its framework's settings are not those recorded",
      NULL};
  if (record->outcome == OUTCOME(PARTIAL))
    return (Finding){.cause = &in_part};
  if (record->test != test &&
      !bytes_equal(bytes_of_field(record->test->shape), bytes_of_field(test->shape)))
    return (Finding){.cause = &reshaped};
  return judge->question->by_class ? review_record_by_class(judge->review, record)
                                   : review_record(judge->review, record);
}

static void conclude_from_pass(Winnow__Change *harmless, Winnow__Decision *decision) {
  conclude(decision, CAUSE(UNAFFECTED),
           harmless ? "it passed, and is proved to behave as it did"
                    : "it passed, and nothing that it depends on has changed");
  if (harmless)
    decision->change = harmless;
}

static void conclude_from_holding(const RecordList *records, const Winnow__Record *record,
                                  Winnow__Change *harmless, Winnow__Decision *decision) {
  if (record->outcome == OUTCOME(DISABLED))
    conclude(decision, CAUSE(DISABLED), "it is disabled");
  else if (record->outcome == OUTCOME(LEFT_OUT))
    conclude(decision, CAUSE(INCOMPLETE), "a condition left it out, which the framework decides");
  else if (records_tell_failure(records, record))
    conclude(decision, CAUSE(FAILED), "it failed, and nothing that it depends on differs");
  else if (record->outcome != OUTCOME(PASSED))
    conclude(decision, CAUSE(INCOMPLETE), "it was aborted, and so has not passed");
  else
    conclude_from_pass(harmless, decision);
}

static void decide_from_records(const Judge *judge, const Winnow__Test *test,
                                const RecordList *records, Winnow__Decision *decision) {
  decision->record_time_micros = records->items[0]->time_micros;
  const Winnow__Record *last = last_ran(records);
  bool has_just_failed = last && records_tell_failure(records, last);
  Finding newest = {0};
  const Winnow__Record *explained = NULL;
  bool is_of_its_suites = false;
  decision->duration_micros = last ? last->duration_micros : 0;
  for (size_t i = 0; i < records->count; i++) {
    const Winnow__Record *record = records->items[i];
    if (has_just_failed && (i > 0 || record->outcome != OUTCOME(DISABLED)))
      break;
    Finding finding = check_record(judge, test, record);
    if (!finding.cause) {
      decision->record_time_micros = record->time_micros;
      conclude_from_holding(records, record, finding.harmless, decision);
      return;
    }
    if (i == 0 || (!is_of_its_suites && text_equal(record->test->suites, test->suites))) {
      newest = finding;
      explained = record;
      is_of_its_suites = text_equal(record->test->suites, test->suites);
    }
  }
  if (has_just_failed)
    conclude(decision, CAUSE(FAILED), "it failed the last time it ran");
  else if (newest.cause)
    explain(judge, explained, newest, decision);
}

// A query has only the latest record's description of a test, which is that of one place.
static void decide_in_other_suites(const Judge *judge, const Winnow__Test *test,
                                   const RecordList *records, Winnow__Decision *decision,
                                   Arena *arena) {
  Table seen = {0};
  table_add(arena, &seen, test->suites);
  LIST_EACH (record, *records) {
    if (decision->run || !table_add(arena, &seen, (*record)->test->suites))
      continue;
    Winnow__Decision other = *decision;
    other.change = NULL;
    decide_from_records(judge, (*record)->test, records, &other);
    if (other.run)
      *decision = other;
  }
}

// Most tests are decided so, with nothing read from the store.
static bool decide_from_latest(Judge *judge, const Winnow__Test *test, Winnow__Decision *decision) {
  const Enrolment *enrolment =
      judge->roster ? roster_find(judge->roster, test, &judge->next_enrolled) : NULL;
  if (!enrolment || !enrolment->is_settled)
    return false;
  const Winnow__Record *record = &enrolment->record;
  if (record->test != test && !text_equal(record->test->suites, test->suites))
    return false;
  Finding finding = check_record(judge, test, record);
  if (finding.cause)
    return false;
  decision->duration_micros = record->duration_micros;
  decision->record_time_micros = record->time_micros;
  conclude_from_pass(finding.harmless, decision);
  return true;
}

static void drop_later_records(RecordList *records, int64_t micros) {
  size_t kept = 0;
  LIST_EACH (record, *records)
    if ((*record)->time_micros <= micros)
      records->items[kept++] = *record;
  records->count = kept;
}

static bool decide_from_store(const Judge *judge, const Winnow__Test *test,
                              Winnow__Decision *decision, Error *err) {
  const Suite *suite = judge->question->suite;
  Arena *arena = arena_new();
  RecordList records = {0};
  bool ok = store_get_records(suite->store, suite->id, test->name, arena, &records, err);
  if (judge->question->as_of_micros)
    drop_later_records(&records, judge->question->as_of_micros);
  if (ok && records.count)
    decide_from_records(judge, test, &records, decision);
  if (ok && !judge->is_in_jvm)
    decide_in_other_suites(judge, test, &records, decision, arena);
  arena_free(arena);
  return ok && cancel_check(err);
}

static bool decide_test(Judge *judge, const Winnow__Test *test, Winnow__Decision *decision,
                        Error *err) {
  const Suite *suite = judge->question->suite;
  *decision = (Winnow__Decision)WINNOW__DECISION__INIT;
  decision->test = test->name;
  decision->suite = (char *)suite->name;
  conclude(decision, CAUSE(NEW), "it has no record");
  if (judge->question->why_all) {
    conclude(decision, CAUSE(ASKED), judge->question->why_all);
    return true;
  }
  bool ok =
      decide_from_latest(judge, test, decision) || decide_from_store(judge, test, decision, err);
  if (!decision->run && config_always_runs(suite->project->config, test->name))
    conclude(decision, CAUSE(CONFIGURED), ".winnow.yml says that it always runs");
  return ok;
}

// NULL if the test runs or is skipped by itself.
static const char *group_of(const Judge *judge, const Winnow__Test *test) {
  if (judge->question->by_class)
    return text_slice(judge->scratch, test->name, strcspn(test->name, "$#"));
  return *test->group ? test->group : NULL;
}

// The tests that must run, and whose company has yet to be called.
typedef struct Company {
  const Judge *judge;
  Winnow__Decision **decisions;
  Table by_name, by_group; // To an IdList of indexes into the question's tests.
  IdList pending;
} Company;

// Empties `tests`, which may be NULL.
static void call(Company *company, IdList *tests, const char *why, const char *caller) {
  for (size_t i = 0; tests && i < tests->count; i++) {
    Winnow__Decision *decision = company->decisions[tests->items[i]];
    if (decision->cause == CAUSE(UNAFFECTED)) {
      conclude(decision, CAUSE(GROUP),
               text_format(company->judge->arena, "%s %s must run", why, caller));
      LIST_PUSH(company->judge->scratch, &company->pending, tests->items[i]);
    }
  }
  if (tests)
    tests->count = 0;
}

static void bring_company(const Judge *judge, Winnow__Decision **decisions) {
  const Question *question = judge->question;
  Company company = {.judge = judge, .decisions = decisions};
  bool has_needs = false;
  for (uint32_t i = 0; i < question->test_count; i++) {
    const char *group = group_of(judge, question->tests[i]);
    has_needs |= question->tests[i]->n_needs > 0;
    if (group)
      table_enrol(judge->scratch, &company.by_group, bytes_of_text(group), i);
    if (decisions[i]->run)
      LIST_PUSH(judge->scratch, &company.pending, i);
  }
  for (uint32_t i = 0; has_needs && i < question->test_count; i++)
    table_enrol(judge->scratch, &company.by_name, bytes_of_text(question->tests[i]->name), i);
  for (size_t i = 0; i < company.pending.count; i++) {
    const Winnow__Test *test = question->tests[company.pending.items[i]];
    const char *group = group_of(judge, test);
    if (group)
      call(&company, table_get(&company.by_group, group),
           text_starts_with(test->name, group) ? "its class runs whole, and"
                                               : "its group runs whole, and",
           test->name);
    for (size_t j = 0; j < test->n_needs; j++)
      call(&company, table_get(&company.by_name, test->needs[j]), "another test depends on it, and",
           test->name);
  }
}

// Frees the judge's scratch arena.
static bool decide_all(Judge *judge, DecisionList *out, Error *err) {
  const Question *question = judge->question;
  size_t first = out->count;
  Winnow__Decision *decisions = ARENA_ARRAY(judge->arena, Winnow__Decision, question->test_count);
  bool wants_roster = !question->why_all && !question->as_of_micros &&
                      (!judge->is_in_jvm || question->test_count > FEW_TESTS);
  bool ok = !wants_roster || roster_get(question->suite, judge->scratch, &judge->roster, err);
  for (size_t i = 0; i < question->test_count && ok; i++) {
    LIST_PUSH(judge->arena, out, &decisions[i]);
    ok = decide_test(judge, question->tests[i], &decisions[i], err);
  }
  if (ok && question->test_count)
    bring_company(judge, out->items + first);
  arena_free(judge->scratch);
  return ok && cancel_check(err);
}

bool decide(const Question *question, Arena *arena, DecisionList *out, Error *err) {
  Review *review =
      review_new(question->suite, question->recorder_version, !question->no_proofs, arena);
  bool ok = decide_all(&(Judge){question, review, false, arena, .scratch = arena_new()}, out, err);
  review_rest(review);
  return ok;
}

bool decide_in_jvm(const Question *question, Review *review, Arena *arena, DecisionList *out,
                   Error *err) {
  return decide_all(&(Judge){question, review, true, arena, .scratch = arena_new()}, out, err);
}
