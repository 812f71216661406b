#include "select/queries.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/discovery.h"
#include "select/rules/decide.h"

// The version of the recorder that comes with this daemon; see Daemon.java.
enum { RECORDER_VERSION = 1, NAMES_SHOWN = 5 };

typedef struct Query {
  Store *store;
  FileCache *files;
  const Winnow__Caller *caller;
  Project project;
  const char *test; // The end of the names that are asked about, or NULL for all.
  bool by_class, no_proofs;
  Arena *arena;
} Query;

// `end` must begin at a part of the name.
static bool name_ends_with(const char *name, const char *end) {
  size_t start = strlen(name) - strlen(end);
  return text_ends_with(name, end) &&
         (start == 0 || *end == '#' || strchr(".$#", name[start - 1]) != NULL);
}

// The tests of a group are decided together.
static bool is_asked_about(const Query *query, const Winnow__Test *test) {
  return !query->test || *test->group || name_ends_with(test->name, query->test);
}

typedef LIST(Winnow__Test *) TestList;

// A new test joins the group that its class, or one around it, has.
static Winnow__Test *new_test(const char *name, const Table *groups, Arena *arena) {
  Winnow__Test *test = MESSAGE_NEW(arena, test);
  test->name = (char *)name;
  for (const char *end = name; !*test->group && (end = strpbrk(end + 1, "$#"));) {
    char *class = text_slice(arena, name, (size_t)(end - name));
    if (table_has(groups, class))
      test->group = class;
  }
  return test;
}

static TestList list_tests(const Query *query, const Suite *suite, RecordList latest) {
  Arena *arena = query->arena;
  TestList tests = {0};
  Table recorded = {0}, groups = {0};
  LIST_EACH (record, latest) {
    Winnow__Test *test = (*record)->test;
    table_add(arena, &recorded, test->name);
    table_add(arena, &groups, test->group);
    if (is_asked_about(query, test) && discovery_still_has(suite->program, test, arena))
      LIST_PUSH(arena, &tests, test);
  }
  TextList found = discovery_find_tests(suite, arena);
  LIST_EACH (name, found) {
    Winnow__Test *test = table_has(&recorded, *name) ? NULL : new_test(*name, &groups, arena);
    if (test && is_asked_about(query, test))
      LIST_PUSH(arena, &tests, test);
  }
  return tests;
}

static bool decide_suite(const Query *query, const Winnow__Launch *launch, DecisionList *out,
                         Error *err) {
  Arena *arena = query->arena;
  Suite *suite;
  RecordList latest = {0};
  if (!suite_reopen(query->store, query->files, &query->project, launch, query->caller, arena,
                    &suite, err) ||
      !store_latest_records(query->store, suite->id, arena, &latest, err))
    return false;
  TestList tests = list_tests(query, suite, latest);
  Question question = {suite, tests.items,     tests.count,     RECORDER_VERSION,
                       false, query->by_class, query->no_proofs};
  return decide(&question, arena, out, err);
}

static bool decide_project(const Query *query, DecisionList *out, Error *err) {
  LaunchList launches = {0};
  if (!store_get_launches(query->store, query->project.root, query->arena, &launches, err))
    return false;
  LIST_EACH (launch, launches)
    if (!decide_suite(query, *launch, out, err))
      return false;
  return true;
}

bool query_select(Store *store, FileCache *files, const Winnow__SelectRequest *request,
                  Arena *arena, Winnow__Selection *out, Error *err) {
  Query query = {.store = store, .files = files, .caller = request->caller, .arena = arena};
  query.by_class = request->granularity == WINNOW__SELECT_REQUEST__GRANULARITY__CLASS;
  query.no_proofs = request->no_proofs;
  DecisionList decisions = {0};
  if (!project_open(store, request->caller->folder, arena, &query.project, err) ||
      !decide_project(&query, &decisions, err))
    return false;
  out->decisions = decisions.items;
  out->n_decisions = decisions.count;
  return true;
}

static bool check_unambiguous(const Query *query, const Table *names, Error *err) {
  if (!names->entries.count)
    return error_set(err, ERROR_BAD_INPUT,
                     "no recorded test's name ends in '%s'; a test without a record always runs",
                     query->test);
  if (names->entries.count == 1)
    return true;
  Buffer list = {.arena = query->arena};
  for (size_t i = 0; i < names->entries.count && i < NAMES_SHOWN; i++)
    buffer_format(&list, "%s%s", i ? ", " : "", table_key(names, i));
  return error_set(err, ERROR_BAD_INPUT, "'%s' is ambiguous: it could be %s%s", query->test,
                   buffer_text(&list), names->entries.count > NAMES_SHOWN ? ", ..." : "");
}

// Keeps the decisions whose test is the one meant: that with the whole name, if there is one.
static void keep_meant(const Query *query, bool is_whole_name, Winnow__Decision **decisions,
                       size_t *count, Table *names) {
  size_t kept = 0;
  for (size_t i = 0; i < *count; i++) {
    const char *name = decisions[i]->test;
    if (is_whole_name ? text_equal(name, query->test) : name_ends_with(name, query->test)) {
      table_add(query->arena, names, name);
      decisions[kept++] = decisions[i];
    }
  }
  *count = kept;
}

static bool has_test(Winnow__Decision *const *decisions, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (text_equal(decisions[i]->test, name))
      return true;
  return false;
}

static bool explain_test(const Query *query, Winnow__Explanation *out, Error *err) {
  DecisionList next = {0};
  Error unknown;
  if (decide_project(query, &next, &unknown)) {
    out->next_run = next.items;
    out->n_next_run = next.count;
  } else {
    out->next_run_unknown = text_copy(query->arena, unknown.message);
  }
  bool is_whole_name = has_test(out->last_run, out->n_last_run, query->test) ||
                       has_test(out->next_run, out->n_next_run, query->test);
  Table names = {0};
  keep_meant(query, is_whole_name, out->last_run, &out->n_last_run, &names);
  keep_meant(query, is_whole_name, out->next_run, &out->n_next_run, &names);
  if (!names.entries.count && *out->next_run_unknown) {
    *err = unknown;
    return false;
  }
  return check_unambiguous(query, &names, err);
}

bool query_why(Store *store, FileCache *files, const Winnow__WhyRequest *request, Arena *arena,
               Winnow__Explanation *out, Error *err) {
  Query query = {store, files, request->caller, .test = request->test, .arena = arena};
  Winnow__RunReport *report;
  if (!project_open(store, request->caller->folder, arena, &query.project, err) ||
      !store_get_report(store, query.project.root, arena, &report, err))
    return false;
  if (!report)
    return error_set(err, ERROR_BAD_INPUT,
                     "no run has been recorded in '%s'; start with 'winnow run -- mvn test'",
                     query.project.root);
  out->last_run = report->decisions;
  out->n_last_run = report->n_decisions;
  return !*request->test || explain_test(&query, out, err);
}

bool query_config(Store *store, const Winnow__ConfigRequest *request, Arena *arena,
                  Winnow__Configuration *out, Error *err) {
  Project project;
  if (!project_open(store, request->caller->folder, arena, &project, err))
    return false;
  char *file = path_join(arena, project.root, CONFIG_FILE);
  if (file_exists(file))
    out->file = file;
  RuleList rules = config_rules(project.config, arena);
  LIST_EACH (rule, rules) {
    Winnow__Configuration__Rule *message = MESSAGE_NEW(arena, configuration__rule);
    message->key = (char *)config_rule_key(rule->kind);
    message->pattern = (char *)rule->pattern;
    message->reason = rule->reason ? (char *)rule->reason : "";
    message->line = rule->line;
    MESSAGE_PUSH(arena, out, rules, message);
  }
  out->expiry_days = config_expiry(project.config).days;
  out->expiry_snapshots = config_expiry(project.config).snapshots;
  return true;
}
