#include "select/rules/decide.h"

#include <string.h>

#include "base/cancel.h"
#include "base/message.h"
#include "base/text.h"
#include "select/compare/compare.h"

typedef struct Judge {
  const Question *question;
  Review *review;
  bool is_in_jvm;
  Arena *arena;   // For the decisions.
  Arena *scratch; // For all that leads to them.
} Judge;

static void conclude(Winnow__Decision *decision, Winnow__Decision__Cause cause,
                     const char *reason) {
  decision->cause = cause;
  decision->run = cause != CAUSE(UNAFFECTED) && cause != CAUSE(DISABLED);
  decision->reason = (char *)reason;
}

static void explain(const Judge *judge, Finding finding, Winnow__Decision *decision) {
  Arena *arena = judge->arena;
  conclude(decision, finding.cause->kind, text_copy(arena, finding.cause->reason));
  if (finding.cause->change)
    decision->change = compare_describe(finding.cause->change, arena);
  if (!finding.span)
    return;
  if (finding.span->kind != SPAN(TEST) || !text_equal(finding.span->name, decision->test))
    decision->inherited_from = (char *)span_describe(finding.span, arena);
  TextList path = recording_path(finding.recording, finding.span, finding.method, arena);
  decision->path = (char **)path.items;
  decision->n_path = path.count;
}

static bool ran_in_full(const Winnow__Record *record) {
  return record->outcome == OUTCOME(PASSED) || record->outcome == OUTCOME(FAILED) ||
         record->outcome == OUTCOME(ABORTED);
}

// A pass on retry is a failure, also when the record of that has gone.
static bool failed(const RecordList *records, const Winnow__Record *record) {
  LIST_EACH (other, *records)
    if ((*other)->outcome == OUTCOME(FAILED) &&
        bytes_equal(bytes_of_field((*other)->run), bytes_of_field(record->run)))
      return true;
  return record->is_retry || record->outcome == OUTCOME(FAILED);
}

static const Winnow__Record *last_ran(const RecordList *records) {
  LIST_EACH (record, *records)
    if (ran_in_full(*record))
      return *record;
  return NULL;
}

static Finding check_record(const Judge *judge, const Winnow__Test *test,
                            const Winnow__Record *record) {
  static const Cause in_part = {CAUSE(INCOMPLETE), "only some of its invocations ran", NULL};
  static const Cause reshaped = {CAUSE(NEW), "its invocations or its group are not those recorded",
                                 NULL};
  if (record->outcome == OUTCOME(PARTIAL))
    return (Finding){.cause = &in_part};
  if (!bytes_equal(bytes_of_field(record->test->shape), bytes_of_field(test->shape)))
    return (Finding){.cause = &reshaped};
  return judge->question->by_class ? review_record_by_class(judge->review, record)
                                   : review_record(judge->review, record);
}

static void conclude_from_holding(const Judge *judge, const RecordList *records,
                                  const Winnow__Record *record, const Change *harmless,
                                  Winnow__Decision *decision) {
  if (record->outcome == OUTCOME(DISABLED)) {
    conclude(decision, CAUSE(DISABLED), "it is disabled");
  } else if (record->outcome == OUTCOME(LEFT_OUT)) {
    conclude(decision, CAUSE(INCOMPLETE), "a condition left it out, which the framework decides");
  } else if (failed(records, record)) {
    conclude(decision, CAUSE(FAILED), "it failed, and nothing that it depends on differs");
  } else if (record->outcome != OUTCOME(PASSED)) {
    conclude(decision, CAUSE(INCOMPLETE), "it was aborted, and so has not passed");
  } else if (harmless) {
    conclude(decision, CAUSE(UNAFFECTED), "it passed, and is proved to behave as it did");
    decision->change = compare_describe(harmless, judge->arena);
  } else {
    conclude(decision, CAUSE(UNAFFECTED), "it passed, and nothing that it depends on has changed");
  }
}

static void decide_from_records(const Judge *judge, const Winnow__Test *test,
                                const RecordList *records, Winnow__Decision *decision) {
  const Winnow__Record *last = last_ran(records);
  bool has_just_failed = last && failed(records, last);
  Finding newest = {0};
  bool is_of_its_suites = false;
  decision->duration_micros = last ? last->duration_micros : 0;
  decision->record_time_micros = records->items[0]->time_micros;
  for (size_t i = 0; i < records->count; i++) {
    const Winnow__Record *record = records->items[i];
    if (has_just_failed && (i > 0 || record->outcome != OUTCOME(DISABLED)))
      break;
    Finding finding = check_record(judge, test, record);
    if (!finding.cause) {
      decision->record_time_micros = record->time_micros;
      conclude_from_holding(judge, records, record, finding.harmless, decision);
      return;
    }
    if (i == 0 || (!is_of_its_suites && text_equal(record->test->suites, test->suites))) {
      newest = finding;
      is_of_its_suites = text_equal(record->test->suites, test->suites);
    }
  }
  if (has_just_failed)
    conclude(decision, CAUSE(FAILED), "it failed the last time it ran");
  else if (newest.cause)
    explain(judge, newest, decision);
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

static void drop_later_records(RecordList *records, int64_t micros) {
  size_t kept = 0;
  LIST_EACH (record, *records)
    if ((*record)->time_micros <= micros)
      records->items[kept++] = *record;
  records->count = kept;
}

static bool decide_test(const Judge *judge, const Winnow__Test *test, Winnow__Decision *decision,
                        Error *err) {
  const Suite *suite = judge->question->suite;
  decision->test = text_copy(judge->arena, test->name);
  decision->suite = text_copy(judge->arena, suite->name);
  conclude(decision, CAUSE(NEW), "it has no record");
  if (judge->question->all) {
    conclude(decision, CAUSE(ASKED), "all tests were asked for");
    return true;
  }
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

static void enrol(Arena *arena, Table *table, const char *key, uint32_t index) {
  TableEntry *slot = table_enter(arena, table, bytes_of_text(key));
  if (!slot->value)
    slot->value = ARENA_NEW(arena, IdList);
  LIST_PUSH(arena, (IdList *)slot->value, index);
}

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
  for (uint32_t i = 0; i < question->test_count; i++) {
    const char *group = group_of(judge, question->tests[i]);
    enrol(judge->scratch, &company.by_name, question->tests[i]->name, i);
    if (group)
      enrol(judge->scratch, &company.by_group, group, i);
    if (decisions[i]->run)
      LIST_PUSH(judge->scratch, &company.pending, i);
  }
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
static bool decide_all(const Judge *judge, DecisionList *out, Error *err) {
  const Question *question = judge->question;
  size_t first = out->count;
  bool ok = true;
  for (size_t i = 0; i < question->test_count && ok; i++) {
    Winnow__Decision *decision = MESSAGE_NEW(judge->arena, decision);
    LIST_PUSH(judge->arena, out, decision);
    ok = decide_test(judge, question->tests[i], decision, err) && cancel_check(err);
  }
  if (ok && question->test_count)
    bring_company(judge, out->items + first);
  arena_free(judge->scratch);
  return ok;
}

bool decide(const Question *question, Arena *arena, DecisionList *out, Error *err) {
  Arena *scratch = arena_new();
  Review *review =
      review_new(question->suite, question->recorder_version, !question->no_proofs, scratch);
  return decide_all(&(Judge){question, review, false, arena, scratch}, out, err);
}

bool decide_in_jvm(const Question *question, Review *review, Arena *arena, DecisionList *out,
                   Error *err) {
  return decide_all(&(Judge){question, review, true, arena, arena_new()}, out, err);
}
