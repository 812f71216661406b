#include "select/queries.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/ask/filter.h"

enum { NAMES_SHOWN = 5 };

typedef struct Query {
  Inquiry inquiry;
  const char *test; // The end of the names that are asked about.
  Arena *arena;
} Query;

// `end` must begin at a part of the name.
static bool name_ends_with(const char *name, const char *end) {
  size_t start = strlen(name) - strlen(end);
  return text_ends_with(name, end) &&
         (start == 0 || *end == '#' || strchr(".$#", name[start - 1]) != NULL);
}

// The tests of a group are decided together, and a test runs for those that need it.
static bool is_asked_about(const void *end, const Winnow__Test *test) {
  return *test->group || test->n_needs || name_ends_with(test->name, end);
}

bool query_select(Store *store, FileCache *files, Offers *offers,
                  const Winnow__SelectRequest *request, Arena *arena, Winnow__Selection *out,
                  Error *err) {
  Project project;
  Judgement judgement;
  Inquiry inquiry = {store,
                     files,
                     &project,
                     request->caller,
                     .no_proofs = request->no_proofs,
                     .tool = request->filter};
  inquiry.by_class = request->granularity == WINNOW__SELECT_REQUEST__GRANULARITY__CLASS;
  if (request->filter && inquiry.by_class)
    return error_set(err, ERROR_BAD_INPUT, "selection by class is not safe, and gives no filter");
  if (!project_open(store, request->caller->folder, arena, &project, err) ||
      !judge_checkout(&inquiry, arena, &judgement, err))
    return false;
  DecisionList decisions = judgement_decisions(&judgement, arena), left_out = {0};
  out->decisions = decisions.items;
  out->n_decisions = decisions.count;
  if (request->filter)
    out->filter = filter_write(&judgement, request->filter, arena, &left_out);
  if (request->filter > WINNOW__FILTER__TOOL__ANY)
    offers_put(offers, project.root, (Offer){left_out, out->filter->nothing_to_run});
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
  Judgement judgement;
  Error unknown;
  if (judge_checkout(&query->inquiry, query->arena, &judgement, &unknown)) {
    DecisionList next = judgement_decisions(&judgement, query->arena);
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
  Project project;
  Query query = {
      {store, files, &project, request->caller, .picks = is_asked_about, .context = request->test},
      request->test,
      arena};
  Winnow__RunReport *report;
  if (!project_open(store, request->caller->folder, arena, &project, err) ||
      !store_get_report(store, project.root, arena, &report, err))
    return false;
  if (!report || !report->n_decisions)
    return error_set(err, ERROR_BAD_INPUT,
                     "no run has been recorded in '%s'; start with 'winnow run -- mvn test'",
                     project.root);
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
