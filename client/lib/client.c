#include "client.h"

#include <stdio.h>
#include <unistd.h>

#include "base/message.h"
#include "base/text.h"

enum { DEFAULT_TIMEOUT_SECONDS = 60 };

const char *winnow_version(void) {
  return WINNOW_VERSION;
}

bool client_fail(WinnowError *error, WinnowCode code, const char *format, ...) {
  if (!error)
    return false;
  error->code = code;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  return false;
}

WinnowClient *client_new(void) {
  Arena *arena = arena_new();
  WinnowClient *client = ARENA_NEW(arena, WinnowClient);
  client->arena = arena;
  client->socket = -1;
  return client;
}

void client_disconnect(WinnowClient *client) {
  if (client->socket >= 0)
    close(client->socket);
  client->socket = -1;
  frame_reader_clear(&client->reader);
}

void winnow_close(WinnowClient *client) {
  if (!client)
    return;
  client_disconnect(client);
  arena_free(client->arena);
}

const char *winnow_socket(const WinnowClient *client) {
  return client->socket_path;
}

void winnow_set_timeout(WinnowClient *client, double seconds) {
  client->timeout_seconds = seconds > 0 ? seconds : DEFAULT_TIMEOUT_SECONDS;
}

// Gives the connection up, so that a late answer is never taken for that of the next request.
static bool break_off(WinnowClient *client, WinnowCode code, const char *cause,
                      WinnowError *error) {
  client_disconnect(client);
  return client_fail(error, code, "%s", cause);
}

static bool check_socket(WinnowClient *client, SocketResult result, const Error *err,
                         WinnowError *error) {
  WinnowCode code = result == SOCKET_LATE ? WINNOW_TIMEOUT : WINNOW_DISCONNECTED;
  return result == SOCKET_OK || break_off(client, code, err->message, error);
}

static bool send_request(WinnowClient *client, const Winnow__Request *request, Deadline deadline,
                         Arena *arena, WinnowError *error) {
  if (client->socket < 0)
    return client_fail(error, WINNOW_DISCONNECTED, "the connection to the daemon is closed");
  Bytes frame;
  Error err;
  if (!frame_pack(arena, request, &frame, &err))
    return client_fail(error, WINNOW_BAD_INPUT, "cannot send the request: %s", err.message);
  SocketResult result = socket_send(client->socket, frame, deadline, &err);
  // A daemon that hangs up may have left its reason to be read.
  return result == SOCKET_GONE || check_socket(client, result, &err, error);
}

static bool receive_frame(WinnowClient *client, Deadline deadline, Bytes *out, WinnowError *error) {
  Error err;
  FrameState state;
  while ((state = frame_reader_next(&client->reader, out, &err)) == FRAME_PARTIAL) {
    SocketPiece piece;
    if (!check_socket(client, socket_receive(client->socket, deadline, &piece, &err), &err, error))
      return false;
    frame_reader_add(&client->reader, (Bytes){piece.data, piece.size});
  }
  if (state == FRAME_WHOLE)
    return true;
  error_wrap(&err, "cannot read the daemon's answer");
  return break_off(client, WINNOW_PROTOCOL, err.message, error);
}

static bool report_failure(WinnowClient *client, const Winnow__Failure *failure,
                           WinnowError *error) {
  switch (failure->kind) {
  case WINNOW__FAILURE__KIND__PROTOCOL:
    return break_off(client, WINNOW_PROTOCOL, failure->message, error);
  case WINNOW__FAILURE__KIND__BAD_INPUT:
    return client_fail(error, WINNOW_BAD_INPUT, "%s", failure->message);
  case WINNOW__FAILURE__KIND__STALE:
    return client_fail(error, WINNOW_STALE, "%s", failure->message);
  case WINNOW__FAILURE__KIND__STORE:
    return client_fail(error, WINNOW_STORE, "%s", failure->message);
  default:
    return client_fail(error, WINNOW_FAILED, "%s", failure->message);
  }
}

static const Winnow__Response *exchange(WinnowClient *client, const Winnow__Request *request,
                                        Winnow__Response__BodyCase expected, Deadline deadline,
                                        Arena *arena, WinnowError *error) {
  Bytes frame;
  if (!send_request(client, request, deadline, arena, error) ||
      !receive_frame(client, deadline, &frame, error))
    return NULL;
  const Winnow__Response *response = message_unpack(arena, &winnow__response__descriptor, frame);
  if (response && response->body_case == WINNOW__RESPONSE__BODY_FAILURE)
    report_failure(client, response->failure, error);
  else if (response && (!expected || response->body_case == expected))
    return response;
  else
    break_off(client, WINNOW_PROTOCOL, "the daemon's answer does not fit the request", error);
  return NULL;
}

const Winnow__Response *client_ask(WinnowClient *client, const Winnow__Request *request,
                                   Winnow__Response__BodyCase expected, Arena *arena,
                                   WinnowError *error) {
  return exchange(client, request, expected, deadline_in(client->timeout_seconds), arena, error);
}

static bool greet(WinnowClient *client, Deadline deadline, WinnowError *error) {
  Winnow__Request request = WINNOW__REQUEST__INIT;
  request.body_case = WINNOW__REQUEST__BODY_HELLO;
  request.hello = MESSAGE_NEW(client->arena, hello);
  request.hello->protocol_version = PROTOCOL_VERSION;
  request.hello->software_version = text_copy(client->arena, WINNOW_VERSION);
  const Winnow__Response *response =
      exchange(client, &request, WINNOW__RESPONSE__BODY_HELLO, deadline, client->arena, error);
  if (!response)
    return false;
  client->daemon_version = response->hello->software_version;
  return response->hello->protocol_version == PROTOCOL_VERSION ||
         client_fail(error, WINNOW_PROTOCOL, "the daemon speaks protocol version %u, not %d",
                     response->hello->protocol_version, PROTOCOL_VERSION);
}

bool client_open(WinnowClient *client, Deadline deadline, WinnowError *error) {
  Error err;
  SocketResult result =
      socket_connect(client->socket_path, deadline, &client->socket, &client->daemon, &err);
  if (result == SOCKET_GONE)
    return client_fail(error, WINNOW_NOT_RUNNING, "no daemon is running");
  if (!check_socket(client, result, &err, error))
    return false;
  WinnowError cause = {0};
  if (greet(client, deadline, &cause))
    return true;
  if (cause.code == WINNOW_DISCONNECTED)
    return break_off(client, WINNOW_NOT_RUNNING, "no daemon is running", error);
  return break_off(client, cause.code, cause.message, error);
}
