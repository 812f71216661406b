#include "server/connection.h"

#include <fcntl.h>

#include "base/text.h"
#include "server/log.h"
#include "server/wire/frame.h"
#include "server/wire/socket.h"
#include "server/worker.h"
#include "store/upkeep.h"

// Small requests are served even while large ones have taken all that may be held.
enum { HELD_BYTES_LIMIT = 512 << 20, SMALL_REQUEST_SIZE = 1 << 20 };

typedef struct Connection {
  Arena *arena; // Holds the connection itself.
  Connections *connections;
  TAILQ_ENTRY(Connection) link;
  uv_pipe_t pipe;
  uv_write_t write;
  Worker worker;
  FrameReader reader;
  Dialogue dialogue;
  bool answering; // The worker has the reader, the dialogue and the three fields at the end.
  bool closing;
  uint64_t last_progress; // In the loop's time.
  size_t held_bytes, unwritten_bytes;
  char piece[16 << 10];

  Arena *exchange; // Of one request and its reply.
  Bytes request;
  Reply reply;
} Connection;

static uv_stream_t *stream_of(Connection *connection) {
  return (uv_stream_t *)&connection->pipe;
}

static int socket_of(Connection *connection) {
  int socket = -1;
  uv_fileno((uv_handle_t *)&connection->pipe, &socket);
  return socket;
}

static void note_progress(Connection *connection) {
  connection->last_progress = uv_now(connection->pipe.loop);
}

static void hold_bytes(Connection *connection, size_t count) {
  connection->connections->held_bytes += count - connection->held_bytes;
  connection->held_bytes = count;
}

static void release(void *owner) {
  Connection *connection = owner;
  Connections *connections = connection->connections;
  TAILQ_REMOVE(&connections->all, connection, link);
  hold_bytes(connection, 0);
  connections->daemon->connections--;
  connections->last_closed = uv_now(connection->pipe.loop);
  frame_reader_clear(&connection->reader);
  arena_free(connection->exchange);
  arena_free(connection->arena);
}

static void end_dialogue(void *owner) {
  Connection *connection = owner;
  dialogue_end(&connection->dialogue);
}

static void close_worker(void *owner) {
  Connection *connection = owner;
  worker_close(&connection->worker, release);
}

static void on_pipe_closed(uv_handle_t *pipe) {
  Connection *connection = pipe->data;
  Error err;
  if (connection->dialogue.session &&
      worker_start(&connection->worker, end_dialogue, close_worker, &err))
    return;
  end_dialogue(connection); // With no thread to be had, a pause is better than a leak.
  close_worker(connection);
}

static void hang_up(Connection *connection) {
  connection->closing = true;
  uv_handle_t *pipe = (uv_handle_t *)&connection->pipe;
  if (!connection->answering && !uv_is_closing(pipe))
    uv_close(pipe, on_pipe_closed);
}

static void stop_daemon(Connection *connection) {
  // Never closed: the client sees the end of its socket when this process ends.
  (void)fcntl(socket_of(connection), F_DUPFD_CLOEXEC, 0);
  connection->connections->on_stop_request(connection->connections, "a client asked");
}

static void take_request(Connection *connection);

static void finish_exchange(Connection *connection, bool delivered) {
  arena_free(connection->exchange);
  connection->exchange = NULL;
  if (connection->reply.sequel == SEQUEL_STOP)
    stop_daemon(connection);
  else if (store_is_lost(connection->dialogue.daemon->store)) // Before the next command comes.
    connection->connections->on_stop_request(connection->connections,
                                             "the store can no longer be used");
  note_progress(connection);
  if (!delivered || connection->closing || connection->reply.sequel != SEQUEL_CONTINUE)
    hang_up(connection);
  else
    take_request(connection);
}

static void on_written(uv_write_t *write, int status) {
  finish_exchange(write->handle->data, status == 0);
}

static void send_reply(void *owner) {
  Connection *connection = owner;
  connection->answering = false;
  note_progress(connection);
  Bytes frame = connection->reply.frame;
  uv_buf_t buffer = {.base = (char *)frame.data, .len = frame.size};
  int status = uv_write(&connection->write, stream_of(connection), &buffer, 1, on_written);
  if (status != 0 || connection->closing)
    hang_up(connection);
}

static void answer(void *owner) {
  Connection *connection = owner;
  connection->reply =
      dialogue_answer(&connection->dialogue, connection->request, connection->exchange);
}

static void lend_buffer(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer) {
  (void)suggested;
  Connection *connection = pipe->data;
  *buffer = uv_buf_init(connection->piece, sizeof connection->piece);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer) {
  Connection *connection = stream->data;
  if (count < 0) {
    hang_up(connection);
  } else if (count > 0) {
    note_progress(connection);
    frame_reader_add(&connection->reader, (Bytes){(uint8_t *)buffer->base, (size_t)count});
    take_request(connection);
  }
}

static FrameState next_frame(Connection *connection, Error *err) {
  FrameState state = frame_reader_next(&connection->reader, &connection->request, err);
  hold_bytes(connection, connection->reader.input.size);
  if (state == FRAME_PARTIAL && connection->held_bytes > SMALL_REQUEST_SIZE &&
      connection->connections->held_bytes > HELD_BYTES_LIMIT) {
    error_set(err, ERROR_IO, "the requests in progress are over the limit of %d MiB in all",
              HELD_BYTES_LIMIT >> 20);
    state = FRAME_BAD;
  }
  if (state == FRAME_BAD)
    meter_note_bad_frame(connection->dialogue.daemon->meter);
  return state;
}

static void take_request(Connection *connection) {
  Error err;
  FrameState state = next_frame(connection, &err);
  if (state == FRAME_PARTIAL) {
    int status = uv_read_start(stream_of(connection), lend_buffer, on_read);
    if (status != 0 && status != UV_EALREADY)
      hang_up(connection);
    return;
  }
  uv_read_stop(stream_of(connection));
  connection->exchange = arena_new();
  connection->answering =
      state == FRAME_WHOLE && worker_start(&connection->worker, answer, send_reply, &err);
  if (connection->answering)
    return;
  connection->reply = state == FRAME_BAD ? reply_of_refusal(err.message, connection->exchange)
                                         : reply_of_error(&err, connection->exchange);
  send_reply(connection);
}

static bool admit(Connection *connection, uv_stream_t *listener, Error *err) {
  int status = uv_accept(listener, stream_of(connection));
  if (status != 0)
    return error_set(err, ERROR_IO, "%s", uv_strerror(status));
  connection->dialogue.socket = socket_of(connection);
  pid_t client;
  return socket_check_peer(socket_of(connection), &client, err);
}

static void turn_away(Connection *connection, unsigned limit) {
  Arena *arena = connection->exchange = arena_new();
  connection->reply = reply_of_refusal(
      text_format(arena, "the daemon is at its limit of %u connections (WINNOW_MAX_CONNECTIONS)",
                  limit),
      arena);
  send_reply(connection);
}

void connections_accept(Connections *connections, uv_stream_t *listener) {
  Arena *arena = arena_new();
  Connection *connection = ARENA_NEW(arena, Connection);
  connection->arena = arena;
  connection->connections = connections;
  connection->dialogue.daemon = connections->daemon;
  uv_pipe_init(listener->loop, &connection->pipe, 0);
  connection->pipe.data = connection;
  worker_init(&connection->worker, listener->loop, connection);
  TAILQ_INSERT_TAIL(&connections->all, connection, link);
  connections->daemon->connections++;
  note_progress(connection);

  Daemon *daemon = connections->daemon;
  Error err;
  if (!admit(connection, listener, &err)) {
    log_line("refused a connection: %s", err.message);
    meter_note_refusal(daemon->meter);
    hang_up(connection);
  } else if (daemon->connections > daemon->limits.connections) {
    meter_note_refusal(daemon->meter);
    turn_away(connection, daemon->limits.connections);
  } else {
    take_request(connection);
  }
}

static bool is_stalled(Connection *connection, double limit) {
  if (connection->answering || connection->closing)
    return false;
  size_t unwritten = uv_stream_get_write_queue_size(stream_of(connection));
  if (unwritten != connection->unwritten_bytes)
    note_progress(connection);
  connection->unwritten_bytes = unwritten;
  bool owes =
      unwritten || !connection->dialogue.greeted || !frame_reader_is_empty(&connection->reader);
  return owes && (double)(uv_now(connection->pipe.loop) - connection->last_progress) / 1000 > limit;
}

void connections_drop_stalled(Connections *connections) {
  double limit = connections->daemon->limits.stall_seconds;
  for (Connection *each = TAILQ_FIRST(&connections->all); each; each = TAILQ_NEXT(each, link))
    if (limit > 0 && is_stalled(each, limit)) {
      log_line("dropped a client that stalled for %g s", limit);
      hang_up(each);
    }
}

void connections_close(Connections *connections) {
  for (Connection *each = TAILQ_FIRST(&connections->all); each; each = TAILQ_NEXT(each, link))
    hang_up(each);
}
