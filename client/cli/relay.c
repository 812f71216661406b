// relay.c: `winnow relay`, by which a Java 8 recorder reaches a Unix socket.
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "command.h"
#include "print.h"
#include "server/wire/frame.h"
#include "server/wire/socket.h"

typedef struct Relay {
  int socket;
  double seconds;
  bool input_ended;
  bool answer_due;
  Deadline deadline;   // For the daemon's next bytes, while an answer is due.
  FrameReader answers; // Tells where an answer ends.
} Relay;

static SocketResult pass_request(Relay *relay, Error *err) {
  SocketPiece piece;
  ssize_t count = read(STDIN_FILENO, piece.data, sizeof piece.data);
  if (count <= 0) {
    relay->input_ended = true;
    shutdown(relay->socket, SHUT_WR);
    return SOCKET_OK;
  }
  Bytes request = {piece.data, (size_t)count};
  SocketResult result = socket_send(relay->socket, request, deadline_in(relay->seconds), err);
  relay->answer_due = true;
  relay->deadline = deadline_in(relay->seconds);
  // A daemon that hung up may have left its reason to be read.
  relay->input_ended = result == SOCKET_GONE;
  return relay->input_ended ? SOCKET_OK : result;
}

static bool completes_answer(FrameReader *answers, Bytes piece) {
  frame_reader_add(answers, piece);
  Bytes frame;
  Error ignored;
  while (frame_reader_next(answers, &frame, &ignored) == FRAME_WHOLE)
    if (frame_reader_is_empty(answers))
      return true;
  return false;
}

static SocketResult pass_answer(Relay *relay, Error *err) {
  SocketPiece piece;
  SocketResult result = socket_receive(relay->socket, deadline_in(relay->seconds), &piece, err);
  if (result != SOCKET_OK)
    return result;
  if (fwrite(piece.data, 1, piece.size, stdout) != piece.size || fflush(stdout) != 0)
    return SOCKET_GONE;
  // With no more input the daemon hangs up after its last answer, however many were due.
  relay->answer_due =
      !completes_answer(&relay->answers, (Bytes){piece.data, piece.size}) || relay->input_ended;
  relay->deadline = deadline_in(relay->seconds);
  return SOCKET_OK;
}

static SocketResult pass_next(Relay *relay, Error *err) {
  if (relay->input_ended && !relay->answer_due)
    return SOCKET_GONE;
  struct pollfd ends[] = {{.fd = relay->socket, .events = POLLIN},
                          {.fd = relay->input_ended ? -1 : STDIN_FILENO, .events = POLLIN}};
  poll(ends, 2, relay->answer_due ? deadline_milliseconds(relay->deadline) : -1);
  if (ends[0].revents)
    return pass_answer(relay, err);
  if (ends[1].revents)
    return pass_request(relay, err);
  if (relay->answer_due && deadline_passed(relay->deadline))
    return socket_late(relay->deadline, err);
  return SOCKET_OK;
}

static SocketResult pass_all(Relay *relay, Error *err) {
  SocketResult result = SOCKET_OK;
  while (result == SOCKET_OK)
    result = pass_next(relay, err);
  frame_reader_clear(&relay->answers);
  close(relay->socket);
  return result == SOCKET_GONE ? SOCKET_OK : result;
}

static int run(const Invocation *invocation) {
  const char *path = invocation->arguments[0], *seconds = invocation->arguments[1];
  Relay relay = {0};
  if (!seconds_parse(seconds, &relay.seconds) || relay.seconds <= 0) {
    print_note("'%s' is not a positive number of seconds", seconds);
    return EXIT_USAGE;
  }
  pid_t daemon;
  Error err;
  SocketResult result =
      socket_connect(path, deadline_in(relay.seconds), &relay.socket, &daemon, &err);
  if (result == SOCKET_OK)
    result = pass_all(&relay, &err);
  if (result == SOCKET_OK)
    return EXIT_OK;
  print_note("%s", err.message);
  return result == SOCKET_GONE ? EXIT_NOT_RUNNING : EXIT_UNREACHABLE;
}

const Command relay_command = {
    .name = "relay",
    .synopsis = "SOCKET SECONDS",
    .description =
        "Copies standard input to the daemon's socket, and the socket to standard output,\n"
        "for programs that have no Unix sockets. Never starts a daemon. Exits when either\n"
        "side ends, or when the daemon has been silent for SECONDS after a request.",
    .fewest_arguments = 2,
    .most_arguments = 2,
    .run = run,
};
