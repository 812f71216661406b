#include "replay/observe.h"

#include "base/message.h"
#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "exchange.h"
#include "explain/words.h"
#include "server/wire/caller.h"

typedef struct Observer {
  WinnowClient *client;
  Winnow__Caller *caller;
  int64_t start_micros;
  Arena *arena;
  WinnowError error;
} Observer;

static const Winnow__Response *ask(Observer *observer, const Winnow__Request *request,
                                   Winnow__Response__BodyCase expected) {
  return exchange_send(observer->client, request, expected, observer->arena, &observer->error);
}

// A run that saw no test leaves the decisions of the one before, and does not enter the history.
static bool ask_if_tested(Observer *observer, bool *out) {
  Winnow__Request *request = MESSAGE_NEW(observer->arena, request);
  request->body_case = WINNOW__REQUEST__BODY_STATS;
  request->stats = MESSAGE_NEW(observer->arena, enquiry);
  request->stats->caller = observer->caller;
  const Winnow__Response *response = ask(observer, request, WINNOW__RESPONSE__BODY_STATS);
  const Winnow__Stats *stats = response ? response->stats : NULL;
  *out = stats && stats->n_runs &&
         stats->runs[stats->n_runs - 1]->time_micros >= observer->start_micros;
  return response;
}

static const Winnow__Explanation *ask_why(Observer *observer) {
  Winnow__Request *request = MESSAGE_NEW(observer->arena, request);
  request->body_case = WINNOW__REQUEST__BODY_WHY;
  request->why = MESSAGE_NEW(observer->arena, why_request);
  request->why->caller = observer->caller;
  const Winnow__Response *response = ask(observer, request, WINNOW__RESPONSE__BODY_EXPLANATION);
  return response ? response->explanation : NULL;
}

// Asked after the run, which has compiled the classes and shown how its JVMs start.
static const Winnow__Selection *ask_yardstick(Observer *observer, bool by_class) {
  Winnow__Request *request = MESSAGE_NEW(observer->arena, request);
  request->body_case = WINNOW__REQUEST__BODY_SELECT;
  request->select = MESSAGE_NEW(observer->arena, select_request);
  request->select->caller = observer->caller;
  request->select->as_of_micros = observer->start_micros;
  request->select->no_proofs = !by_class;
  if (by_class)
    request->select->granularity = WINNOW__SELECT_REQUEST__GRANULARITY__CLASS;
  const Winnow__Response *response = ask(observer, request, WINNOW__RESPONSE__BODY_SELECTION);
  return response ? response->selection : NULL;
}

static const char *key_of(const Winnow__Decision *decision, Arena *arena) {
  return text_format(arena, "%s\n%s", decision->suite, decision->test);
}

static json_t *encode_decision(const Winnow__Decision *decision, Arena *arena) {
  return json_pack("{sb ss so}", "run", decision->run, "cause",
                   words_of_enum(&winnow__decision__cause__descriptor, (int)decision->cause, arena),
                   "reason", encode_text(decision->reason));
}

// `tests` leads from the key of each test to its object.
static void add_yardstick(Observer *observer, bool by_class, const Table *tests, Observation *out) {
  Arena *arena = observer->arena;
  const char *name = by_class ? "by_class" : "no_proofs";
  const Winnow__Selection *selection = ask_yardstick(observer, by_class);
  if (!selection) {
    out->warning = text_format(arena, "a yardstick is unknown: %s", observer->error.message);
    return;
  }
  TABLE_EACH (entry, *tests)
    json_object_set_new(
        entry->value, name,
        json_pack("{sb ss ss}", "run", true, "cause", "new", "reason", "it has no record"));
  for (size_t i = 0; i < selection->n_decisions; i++) {
    json_t *test = table_get(tests, key_of(selection->decisions[i], arena));
    if (test)
      json_object_set_new(test, name, encode_decision(selection->decisions[i], arena));
  }
}

static bool observe(Observer *observer, Lane lane, Observation *out) {
  Arena *arena = observer->arena;
  bool has_tests;
  if (!ask_if_tested(observer, &has_tests))
    return false;
  if (!has_tests)
    return true;
  const Winnow__Explanation *why = ask_why(observer);
  Table tests = {0};
  for (size_t i = 0; why && i < why->n_last_run; i++) {
    const Winnow__Decision *decision = why->last_run[i];
    if (lane == LANE_FULL && !decision->duration_micros && !decision->failed)
      continue; // It is disabled, or the run did not get to it.
    json_t *test = json_pack("{so so sb}", "test", encode_text(decision->test), "suite",
                             encode_text(decision->suite), "failed", decision->failed);
    if (lane == LANE_FULL)
      json_object_set_new(test, "seconds", encode_seconds(decision->duration_micros));
    else
      json_object_update_new(test, encode_decision(decision, arena));
    json_array_append_new(out->tests, test);
    table_put(arena, &tests, key_of(decision, arena), test);
    out->failed += decision->failed != 0;
  }
  if (why && lane == LANE_FULL) {
    add_yardstick(observer, true, &tests, out);
    add_yardstick(observer, false, &tests, out);
  }
  return why;
}

bool observe_run(Lane lane, const char *folder, int64_t start_micros, Arena *arena,
                 Observation *out, Error *err) {
  Observer observer = {.start_micros = start_micros, .arena = arena};
  WinnowOptions options = {.timeout_seconds = QUERY_TIMEOUT_SECONDS};
  *out = (Observation){0};
  if (!caller_describe(folder, NULL, arena, &observer.caller, err))
    return false;
  if (command_timeout(&options.timeout_seconds, &observer.error))
    observer.client = winnow_connect(&options, &observer.error);
  out->tests = json_array();
  bool ok = observer.client && observe(&observer, lane, out);
  winnow_close(observer.client);
  if (ok)
    return true;
  json_decref(out->tests);
  return error_set(err, ERROR_IO, "cannot ask about the %s run: %s", lane_names[lane],
                   observer.error.message);
}

bool observe_stop_daemon(Error *err) {
  WinnowError error;
  WinnowClient *client = winnow_connect(&(WinnowOptions){.never_start = true}, &error);
  bool ok = (client && winnow_stop(client, &error)) || error.code == WINNOW_NOT_RUNNING;
  winnow_close(client);
  return ok || error_set(err, ERROR_IO, "cannot stop the replay's daemon: %s", error.message);
}
