#include "server/dialogue.h"

#include "base/cancel.h"
#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "server/log.h"
#include "server/wire/frame.h"
#include "server/wire/socket.h"

#define REQUEST(name) WINNOW__REQUEST__BODY_##name

static Bytes failure_frame(Winnow__Failure__Kind kind, const char *message, Arena *arena) {
  log_line("failed a request: %s", message);
  Winnow__Failure failure = WINNOW__FAILURE__INIT;
  failure.kind = kind;
  failure.message = text_copy(arena, message);
  Winnow__Response response = WINNOW__RESPONSE__INIT;
  response.body_case = WINNOW__RESPONSE__BODY_FAILURE;
  response.failure = &failure;
  Bytes frame = {0};
  Error never; // The message of an Error is far below the limit.
  frame_pack(arena, &response, &frame, &never);
  return frame;
}

static Winnow__Failure__Kind failure_kind(ErrorKind kind) {
  switch (kind) {
  case ERROR_BAD_INPUT:
    return WINNOW__FAILURE__KIND__BAD_INPUT;
  case ERROR_IO:
    return WINNOW__FAILURE__KIND__IO;
  case ERROR_STORE:
    return WINNOW__FAILURE__KIND__STORE;
  case ERROR_STALE:
    return WINNOW__FAILURE__KIND__STALE;
  }
  return WINNOW__FAILURE__KIND__UNKNOWN;
}

Reply reply_of_error(const Error *err, Arena *arena) {
  return (Reply){failure_frame(failure_kind(err->kind), err->message, arena), SEQUEL_CONTINUE};
}

Reply reply_of_refusal(const char *cause, Arena *arena) {
  return (Reply){failure_frame(WINNOW__FAILURE__KIND__PROTOCOL, cause, arena), SEQUEL_HANG_UP};
}

static Reply reply_of_response(const Winnow__Response *response, Sequel sequel, Arena *arena) {
  Reply reply = {.sequel = sequel};
  Error err;
  if (frame_pack(arena, response, &reply.frame, &err))
    return reply;
  error_wrap(&err, "cannot send the answer");
  return reply_of_error(&err, arena);
}

static bool answer_hello(Dialogue *dialogue, Arena *arena, Winnow__Response *response) {
  dialogue->greeted = true;
  response->body_case = WINNOW__RESPONSE__BODY_HELLO;
  response->hello = MESSAGE_NEW(arena, hello);
  response->hello->protocol_version = PROTOCOL_VERSION;
  response->hello->software_version = text_copy(arena, WINNOW_VERSION);
  return true;
}

static bool is_unwanted(void *context) {
  const Dialogue *dialogue = context;
  return dialogue->daemon->stopping || socket_is_abandoned(dialogue->socket);
}

// What stores something is finished even if its sender has died.
static bool only_asks(const Winnow__Request *request) {
  switch (request->body_case) {
  case REQUEST(FORK):
  case REQUEST(PLAN):
  case REQUEST(SELECT):
  case REQUEST(WHY):
  case REQUEST(CHANGES):
  case REQUEST(VERIFY):
    return true;
  default:
    return request->body_case >= REQUEST(GRAPH) && request->body_case <= REQUEST(STATS);
  }
}

// What was worked out in part is no answer.
static bool answer_by_service(Dialogue *dialogue, const Winnow__Request *request, Arena *arena,
                              Winnow__Response *response, Error *err) {
  if (!dialogue->session)
    dialogue->session = session_open(dialogue->daemon->service);
  if (only_asks(request))
    cancel_watch(is_unwanted, dialogue);
  bool ok = cancel_check(err) && session_answer(dialogue->session, request, arena, response, err);
  return cancel_check(err) && ok;
}

static bool answer(Dialogue *dialogue, const Winnow__Request *request, Arena *arena,
                   Winnow__Response *response, Error *err) {
  switch (request->body_case) {
  case REQUEST(HELLO):
    return answer_hello(dialogue, arena, response);
  case REQUEST(STATUS):
    response->body_case = WINNOW__RESPONSE__BODY_STATUS;
    return daemon_status(dialogue->daemon, arena, &response->status, err);
  case REQUEST(GC):
    response->body_case = WINNOW__RESPONSE__BODY_COLLECTED;
    return daemon_collect(dialogue->daemon, request->gc->max_bytes, arena, &response->collected,
                          err);
  case REQUEST(STOP):
    response->body_case = WINNOW__RESPONSE__BODY_DONE;
    response->done = MESSAGE_NEW(arena, done);
    return true;
  case WINNOW__REQUEST__BODY__NOT_SET: // The connection stays, so a newer client can do without.
    return error_set(err, ERROR_BAD_INPUT,
                     "unknown request: this is winnowd %s, with protocol version %d",
                     WINNOW_VERSION, PROTOCOL_VERSION);
  default:
    return answer_by_service(dialogue, request, arena, response, err);
  }
}

// NULL if the request may be made now.
static const char *breach_of(const Dialogue *dialogue, const Winnow__Request *request,
                             Arena *arena) {
  if (!request)
    return "malformed frame: it does not hold a Request";
  if (request->body_case != REQUEST(HELLO))
    return dialogue->greeted ? NULL : "the first request must be Hello";
  if (request->hello->protocol_version < PROTOCOL_VERSION)
    return text_format(arena, "protocol version %u is too old: %d is needed",
                       request->hello->protocol_version, PROTOCOL_VERSION);
  return NULL;
}

static void note_run(Dialogue *dialogue, const Winnow__RunSummary *summary) {
  meter_note_run(dialogue->daemon->meter, summary);
  log_line("a run ended: %u ran, %u skipped, %u failed", summary->ran, summary->skipped,
           summary->failed);
}

Reply dialogue_answer(Dialogue *dialogue, Bytes message, Arena *arena) {
  Meter *meter = dialogue->daemon->meter;
  const Winnow__Request *request = message_unpack(arena, &winnow__request__descriptor, message);
  const char *breach = breach_of(dialogue, request, arena);
  if (breach) {
    meter_note_bad_frame(meter);
    return reply_of_refusal(breach, arena);
  }
  int64_t start = clock_micros();
  Winnow__Response response = WINNOW__RESPONSE__INIT;
  Error err;
  bool ok = answer(dialogue, request, arena, &response, &err);
  Ending ending = ok ? ENDING_ANSWERED : cancel_requested() ? ENDING_CANCELLED : ENDING_FAILED;
  cancel_watch(NULL, NULL);
  meter_note_request(meter, request->body_case, ending, clock_micros() - start);
  if (!ok)
    return reply_of_error(&err, arena);
  if (response.body_case == WINNOW__RESPONSE__BODY_RUN_SUMMARY)
    note_run(dialogue, response.run_summary);
  return reply_of_response(
      &response, request->body_case == REQUEST(STOP) ? SEQUEL_STOP : SEQUEL_CONTINUE, arena);
}

void dialogue_end(Dialogue *dialogue) {
  if (dialogue->session)
    session_close(dialogue->session);
  dialogue->session = NULL;
}
