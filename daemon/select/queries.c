#include "select/queries.h"

#include "base/file.h"
#include "base/message.h"
#include "select/ask/filter.h"
#include "select/fleet/weigh.h"

static void list_names(const Judgement *judgement, Arena *arena, Winnow__Selection *out) {
  LIST_EACH (ruling, judgement->rulings) {
    out->decided += (uint32_t)ruling->decisions.count;
    LIST_EACH (decision, ruling->decisions)
      if ((*decision)->run)
        MESSAGE_PUSH(arena, out, must_run, (*decision)->test);
  }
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
                     .as_of_micros = request->as_of_micros,
                     .tool = request->filter};
  inquiry.by_class = request->granularity == WINNOW__SELECT_REQUEST__GRANULARITY__CLASS;
  if (request->filter && inquiry.by_class)
    return error_set(err, ERROR_BAD_INPUT, "selection by class is not safe, and gives no filter");
  if (request->as_of_micros && (request->filter || request->shards))
    return error_set(err, ERROR_BAD_INPUT, "a selection of the past gives no filter or plan");
  if (request->filter && request->shards)
    return error_set(err, ERROR_BAD_INPUT, "a plan for shards comes with no filter");
  if (!project_open(store, request->caller->folder, arena, &project, err))
    return false;
  if (request->shards)
    return weigh_and_plan(&inquiry, request->shards, arena, &out->plan, err);
  inquiry.only_decides = true;
  inquiry.no_paths = request->only_names;
  if (!judge_checkout(&inquiry, arena, &judgement, err))
    return false;
  DecisionList left_out = {0};
  if (request->only_names) {
    list_names(&judgement, arena, out);
  } else {
    DecisionList decisions = judgement_decisions(&judgement, arena);
    out->decisions = decisions.items;
    out->n_decisions = decisions.count;
  }
  if (request->filter)
    out->filter = filter_write(&judgement, request->filter, arena, &left_out);
  if (request->filter > WINNOW__FILTER__TOOL__ANY)
    offers_put(offers, project.root,
               (Offer){left_out, .nothing_to_run = out->filter->nothing_to_run});
  return true;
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
