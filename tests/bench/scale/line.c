#include "line.h"

#include <unistd.h>
#include <winnow/winnow.h>

#include "base/message.h"
#include "fail.h"
#include "server/wire/socket.h"

enum { PATIENCE_SECONDS = 3600 };

struct Line {
  int socket;
  FrameReader reader;
};

static void close_line(void *resource) {
  Line *line = resource;
  close(line->socket);
  frame_reader_clear(&line->reader);
}

Line *line_open(const char *daemon, Arena *arena) {
  WinnowError error;
  WinnowClient *client = winnow_connect(&(WinnowOptions){.daemon = daemon}, &error);
  if (!client)
    fail("%s", error.message);
  Line *line = ARENA_NEW(arena, Line);
  pid_t peer;
  Error err;
  if (socket_connect(winnow_socket(client), deadline_in(PATIENCE_SECONDS), &line->socket, &peer,
                     &err) != SOCKET_OK)
    fail("cannot reach the daemon at '%s'", winnow_socket(client));
  winnow_close(client);
  arena_defer(arena, close_line, line);
  Winnow__Hello hello = WINNOW__HELLO__INIT;
  hello.protocol_version = PROTOCOL_VERSION;
  line_ask(line, REQUEST(HELLO), &hello, arena);
  return line;
}

Bytes line_exchange(Line *line, Bytes frame) {
  Deadline deadline = deadline_in(PATIENCE_SECONDS);
  Bytes answer;
  FrameState state;
  Error err;
  fail_unless(socket_send(line->socket, frame, deadline, &err) == SOCKET_OK, &err);
  while ((state = frame_reader_next(&line->reader, &answer, &err)) == FRAME_PARTIAL) {
    SocketPiece piece;
    fail_unless(socket_receive(line->socket, deadline, &piece, &err) == SOCKET_OK, &err);
    frame_reader_add(&line->reader, (Bytes){piece.data, piece.size});
  }
  fail_unless(state == FRAME_WHOLE, &err);
  return answer;
}

Bytes line_frame(Winnow__Request__BodyCase kind, const void *body, Arena *arena) {
  Winnow__Request request = WINNOW__REQUEST__INIT;
  request.body_case = kind;
  request.hello = (void *)body; // The members of the union are all pointers.
  Bytes frame;
  Error err;
  fail_unless(frame_pack(arena, &request, &frame, &err), &err);
  return frame;
}

const Winnow__Response *line_read(Bytes answer, Arena *arena) {
  const Winnow__Response *response = message_unpack(arena, &winnow__response__descriptor, answer);
  if (!response)
    fail("the daemon's answer is malformed");
  if (response->body_case == WINNOW__RESPONSE__BODY_FAILURE)
    fail("%s", response->failure->message);
  return response;
}

const Winnow__Response *line_ask(Line *line, Winnow__Request__BodyCase kind, const void *body,
                                 Arena *arena) {
  return line_read(line_exchange(line, line_frame(kind, body, arena)), arena);
}

void line_stop_daemon(void) {
  WinnowClient *client = winnow_connect(&(WinnowOptions){.never_start = true}, NULL);
  if (client)
    winnow_stop(client, NULL);
  winnow_close(client);
}
