#include "server/dialogue.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "server/log.h"
#include "server/wire/frame.h"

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

static Reply answer_hello(Dialogue *dialogue, const Winnow__Hello *hello, Arena *arena) {
  if (hello->protocol_version < PROTOCOL_VERSION)
    return reply_of_refusal(text_format(arena, "protocol version %u is too old: %d is needed",
                                        hello->protocol_version, PROTOCOL_VERSION),
                            arena);
  dialogue->greeted = true;
  Winnow__Response response = WINNOW__RESPONSE__INIT;
  response.body_case = WINNOW__RESPONSE__BODY_HELLO;
  response.hello = MESSAGE_NEW(arena, hello);
  response.hello->protocol_version = PROTOCOL_VERSION;
  response.hello->software_version = text_copy(arena, WINNOW_VERSION);
  return reply_of_response(&response, SEQUEL_CONTINUE, arena);
}

static Reply answer_status(Daemon *daemon, Arena *arena) {
  StoreSize size;
  Error err;
  if (!store_size(daemon->store, &size, &err))
    return reply_of_error(&err, arena);
  int64_t uptime = clock_micros() - daemon->start_micros;
  Winnow__Status status = WINNOW__STATUS__INIT;
  status.pid = (uint32_t)getpid();
  status.socket = text_copy(arena, daemon->home->socket);
  status.version = text_copy(arena, WINNOW_VERSION);
  status.store = text_copy(arena, daemon->home->store);
  status.store_bytes = size.bytes;
  status.records = size.records;
  status.uptime_seconds = uptime > 0 ? (uint64_t)uptime / 1000000 : 0;
  status.connections = daemon->connections;
  Winnow__Response response = WINNOW__RESPONSE__INIT;
  response.body_case = WINNOW__RESPONSE__BODY_STATUS;
  response.status = &status;
  return reply_of_response(&response, SEQUEL_CONTINUE, arena);
}

static Reply answer_stop(Arena *arena) {
  Winnow__Response response = WINNOW__RESPONSE__INIT;
  response.body_case = WINNOW__RESPONSE__BODY_DONE;
  response.done = MESSAGE_NEW(arena, done);
  return reply_of_response(&response, SEQUEL_STOP, arena);
}

// Leaves the connection open, so that a newer client can do without.
static Reply answer_unknown(Arena *arena) {
  Error err;
  error_set(&err, ERROR_BAD_INPUT, "unknown request: this is winnowd %s, with protocol version %d",
            WINNOW_VERSION, PROTOCOL_VERSION);
  return reply_of_error(&err, arena);
}

static Reply answer_by_service(Dialogue *dialogue, const Winnow__Request *request, Arena *arena) {
  if (!dialogue->session)
    dialogue->session = session_open(dialogue->daemon->service);
  Winnow__Response response = WINNOW__RESPONSE__INIT;
  Error err;
  if (!session_answer(dialogue->session, request, arena, &response, &err))
    return reply_of_error(&err, arena);
  return reply_of_response(&response, SEQUEL_CONTINUE, arena);
}

Reply dialogue_answer(Dialogue *dialogue, Bytes message, Arena *arena) {
  const Winnow__Request *request = message_unpack(arena, &winnow__request__descriptor, message);
  if (!request)
    return reply_of_refusal("malformed frame: it does not hold a Request", arena);
  if (request->body_case == WINNOW__REQUEST__BODY_HELLO)
    return answer_hello(dialogue, request->hello, arena);
  if (!dialogue->greeted)
    return reply_of_refusal("the first request must be Hello", arena);
  switch (request->body_case) {
  case WINNOW__REQUEST__BODY_STATUS:
    return answer_status(dialogue->daemon, arena);
  case WINNOW__REQUEST__BODY_STOP:
    return answer_stop(arena);
  case WINNOW__REQUEST__BODY__NOT_SET:
    return answer_unknown(arena);
  default:
    return answer_by_service(dialogue, request, arena);
  }
}

void dialogue_end(Dialogue *dialogue) {
  if (dialogue->session)
    session_close(dialogue->session);
  dialogue->session = NULL;
}
