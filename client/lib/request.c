// request.c: the public calls, each of which is one request.
#include <signal.h>

#include "answer.h"
#include "base/message.h"
#include "base/text.h"
#include "client.h"
#include "server/wire/caller.h"

enum { REAP_SECONDS = 3 };

// A request in the making. Its arena passes to the answer.
typedef struct Call {
  Arena *arena;
  Winnow__Request request;
  WinnowError *error;
  bool failed;
} Call;

static Call call_begin(Winnow__Request__BodyCase kind, WinnowError *error) {
  Call call = {.arena = arena_new(), .request = WINNOW__REQUEST__INIT, .error = error};
  call.request.body_case = kind;
  return call;
}

static void *call_finish(Call *call, WinnowClient *client, Winnow__Response__BodyCase expected,
                         AnswerMaker *make_answer) {
  const Winnow__Response *response =
      call->failed ? NULL : client_ask(client, &call->request, expected, call->arena, call->error);
  if (response)
    return make_answer(response, call->arena);
  arena_free(call->arena);
  return NULL;
}

static char *call_text(Call *call, const char *text) {
  return text_copy(call->arena, text ? text : "");
}

static Winnow__Caller *call_caller(Call *call, const WinnowCaller *caller) {
  WinnowCaller given = caller ? *caller : (WinnowCaller){0};
  Winnow__Caller *message = NULL;
  Error err;
  if (!caller_describe(given.folder, given.variables, call->arena, &message, &err)) {
    client_fail(call->error, WINNOW_FAILED, "%s", err.message);
    call->failed = true;
  }
  return message;
}

WinnowStatus *winnow_status(WinnowClient *client, WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY_STATUS, error);
  call.request.status = MESSAGE_NEW(call.arena, status_request);
  return call_finish(&call, client, WINNOW__RESPONSE__BODY_STATUS, answer_status);
}

WinnowRun *winnow_begin_run(WinnowClient *client, const WinnowCaller *caller, bool all,
                            WinnowError *error) {
  return winnow_begin_run_with_options(client, caller, &(WinnowRunOptions){.all = all}, error);
}

static Winnow__Shard *call_shard(Call *call, const WinnowRunOptions *options) {
  if (!options->shard && !options->shards && !options->placement_count)
    return NULL;
  Winnow__Shard *shard = MESSAGE_NEW(call->arena, shard);
  shard->index = options->shard;
  shard->count = options->shards;
  for (size_t i = 0; i < options->placement_count; i++) {
    Winnow__Placement *placement = MESSAGE_NEW(call->arena, placement);
    placement->name = call_text(call, options->placements[i]->name);
    placement->shard = options->placements[i]->shard;
    MESSAGE_PUSH(call->arena, shard, placements, placement);
  }
  return shard;
}

WinnowRun *winnow_begin_run_with_options(WinnowClient *client, const WinnowCaller *caller,
                                         const WinnowRunOptions *options, WinnowError *error) {
  WinnowRunOptions given = options ? *options : (WinnowRunOptions){0};
  Call call = call_begin(WINNOW__REQUEST__BODY_BEGIN_RUN, error);
  Winnow__BeginRunRequest *request = MESSAGE_NEW(call.arena, begin_run_request);
  call.request.begin_run = request;
  request->caller = call_caller(&call, caller);
  request->all = given.all || given.shadow;
  request->shadow = given.shadow;
  request->audit_percent = given.audit_percent;
  request->shard = call_shard(&call, &given);
  if (given.all && given.shadow)
    call.failed = !client_fail(error, WINNOW_BAD_INPUT, "a run of all tests is no shadow run");
  return call_finish(&call, client, WINNOW__RESPONSE__BODY_RUN_BEGUN, answer_run);
}

WinnowShardPlan *winnow_plan_shards(WinnowClient *client, const WinnowCaller *caller,
                                    uint32_t shards, WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY_SELECT, error);
  call.request.select = MESSAGE_NEW(call.arena, select_request);
  call.request.select->caller = call_caller(&call, caller);
  call.request.select->shards = shards;
  if (!shards)
    call.failed = !client_fail(error, WINNOW_BAD_INPUT, "a plan needs at least one shard");
  WinnowShardPlan *plan =
      call_finish(&call, client, WINNOW__RESPONSE__BODY_SELECTION, answer_shard_plan);
  if (!plan || plan->shards == shards)
    return plan;
  winnow_free(plan);
  client_fail(error, WINNOW_PROTOCOL, "the daemon is too old to plan shards; stop it");
  return NULL;
}

WinnowSummary *winnow_end_run(WinnowClient *client, WinnowError *error) {
  return winnow_end_run_with_remarks(client, NULL, NULL, error);
}

WinnowSummary *winnow_end_run_with_remarks(WinnowClient *client, const char *warning,
                                           const char *note, WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY_END_RUN, error);
  call.request.end_run = MESSAGE_NEW(call.arena, end_run_request);
  call.request.end_run->warning = call_text(&call, warning);
  call.request.end_run->note = call_text(&call, note);
  return call_finish(&call, client, WINNOW__RESPONSE__BODY_RUN_SUMMARY, answer_summary);
}

static WinnowSelection *select_by(Winnow__SelectRequest__Granularity granularity, bool no_proofs,
                                  WinnowClient *client, const WinnowCaller *caller,
                                  WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY_SELECT, error);
  call.request.select = MESSAGE_NEW(call.arena, select_request);
  call.request.select->caller = call_caller(&call, caller);
  call.request.select->granularity = granularity;
  call.request.select->no_proofs = no_proofs;
  return call_finish(&call, client, WINNOW__RESPONSE__BODY_SELECTION, answer_selection);
}

WinnowSelection *winnow_select(WinnowClient *client, const WinnowCaller *caller,
                               WinnowError *error) {
  return select_by(WINNOW__SELECT_REQUEST__GRANULARITY__FINEST, false, client, caller, error);
}

WinnowSelection *winnow_select_with_filter(WinnowClient *client, const WinnowCaller *caller,
                                           WinnowTool tool, WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY_SELECT, error);
  call.request.select = MESSAGE_NEW(call.arena, select_request);
  call.request.select->caller = call_caller(&call, caller);
  call.request.select->filter = (Winnow__Filter__Tool)tool;
  return call_finish(&call, client, WINNOW__RESPONSE__BODY_SELECTION, answer_filtered_selection);
}

WinnowSelection *winnow_select_by_class(WinnowClient *client, const WinnowCaller *caller,
                                        WinnowError *error) {
  return select_by(WINNOW__SELECT_REQUEST__GRANULARITY__CLASS, false, client, caller, error);
}

WinnowSelection *winnow_select_without_proofs(WinnowClient *client, const WinnowCaller *caller,
                                              WinnowError *error) {
  return select_by(WINNOW__SELECT_REQUEST__GRANULARITY__FINEST, true, client, caller, error);
}

WinnowExplanation *winnow_why(WinnowClient *client, const WinnowCaller *caller, const char *test,
                              WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY_WHY, error);
  call.request.why = MESSAGE_NEW(call.arena, why_request);
  call.request.why->caller = call_caller(&call, caller);
  call.request.why->test = call_text(&call, test);
  return call_finish(&call, client, WINNOW__RESPONSE__BODY_EXPLANATION, answer_explanation);
}

static WinnowChanges *compare(bool with_tests, WinnowClient *client, const WinnowCaller *caller,
                              const char *before, const char *after, WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY_CHANGES, error);
  call.request.changes = MESSAGE_NEW(call.arena, changes_request);
  call.request.changes->caller = call_caller(&call, caller);
  call.request.changes->before = call_text(&call, before);
  call.request.changes->after = call_text(&call, after);
  call.request.changes->tests = with_tests;
  return call_finish(&call, client, WINNOW__RESPONSE__BODY_CHANGES, answer_changes);
}

WinnowChanges *winnow_changes(WinnowClient *client, const WinnowCaller *caller, const char *before,
                              const char *after, WinnowError *error) {
  return compare(false, client, caller, before, after, error);
}

WinnowChanges *winnow_changes_with_tests(WinnowClient *client, const WinnowCaller *caller,
                                         const char *before, const char *after,
                                         WinnowError *error) {
  return compare(true, client, caller, before, after, error);
}

WinnowVerification *winnow_verify(WinnowClient *client, const WinnowCaller *caller,
                                  const WinnowVerifyOptions *options, WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY_VERIFY, error);
  Winnow__VerifyRequest *request = call.request.verify = MESSAGE_NEW(call.arena, verify_request);
  request->caller = call_caller(&call, caller);
  request->before = call_text(&call, options->before);
  request->after = call_text(&call, options->after);
  request->before_name = call_text(&call, options->before_name);
  request->after_name = call_text(&call, options->after_name);
  for (size_t i = 0; i < options->ignored_count; i++)
    MESSAGE_PUSH(call.arena, request, ignored, call_text(&call, options->ignored[i]));
  return call_finish(&call, client, WINNOW__RESPONSE__BODY_VERIFICATION, answer_verification);
}

WinnowConfig *winnow_config(WinnowClient *client, const WinnowCaller *caller, WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY_CONFIG, error);
  call.request.config = MESSAGE_NEW(call.arena, config_request);
  call.request.config->caller = call_caller(&call, caller);
  return call_finish(&call, client, WINNOW__RESPONSE__BODY_CONFIG, answer_config);
}

WinnowPacked *winnow_exchange(WinnowClient *client, const void *request, size_t size,
                              WinnowError *error) {
  Call call = call_begin(WINNOW__REQUEST__BODY__NOT_SET, error);
  const Winnow__Request *given =
      message_unpack(call.arena, &winnow__request__descriptor, (Bytes){request, size});
  if (given)
    call.request = *given;
  else
    call.failed = !client_fail(error, WINNOW_BAD_INPUT, "the request is no packed Request");
  return call_finish(&call, client, WINNOW__RESPONSE__BODY__NOT_SET, answer_packed);
}

// The daemon keeps this connection open until it exits. Its pid then lasts until its parent reaps
// it, which the first process of a container may never do.
static bool await_exit(WinnowClient *client, WinnowError *error) {
  Deadline deadline = deadline_in(client->timeout_seconds);
  SocketPiece piece;
  Error err;
  if (client->socket >= 0 && socket_receive(client->socket, deadline, &piece, &err) != SOCKET_GONE)
    return client_fail(error, WINNOW_TIMEOUT, "the daemon (pid %d) did not exit within %g s",
                       client->daemon, deadline.seconds);
  deadline = deadline_in(REAP_SECONDS);
  while (client->daemon > 0 && kill(client->daemon, 0) == 0)
    if (!deadline_pause(deadline))
      break;
  return true;
}

bool winnow_stop(WinnowClient *client, WinnowError *error) {
  bool was_connected = client->socket >= 0;
  WinnowError cause = {0};
  Call call = call_begin(WINNOW__REQUEST__BODY_STOP, &cause);
  call.request.stop = MESSAGE_NEW(call.arena, stop_request);
  // A daemon that hangs up is stopping already.
  bool stopping =
      client_ask(client, &call.request, WINNOW__RESPONSE__BODY_DONE, call.arena, &cause) ||
      (was_connected && cause.code == WINNOW_DISCONNECTED);
  arena_free(call.arena);
  bool ok =
      stopping ? await_exit(client, error) : client_fail(error, cause.code, "%s", cause.message);
  client_disconnect(client);
  return ok;
}
