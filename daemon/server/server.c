#include "server/server.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "server/connection.h"
#include "server/log.h"
#include "server/wire/socket.h"

enum { CHECK_MILLISECONDS = 500, GRACE_MILLISECONDS = 3000 };

static const int stop_signals[] = {SIGTERM, SIGINT, SIGHUP};

// A file as it was made, to tell it from a later one of the same name.
typedef struct OwnFile {
  const char *path;
  struct stat made;
} OwnFile;

struct Server {
  Arena *arena;
  Daemon daemon;
  Connections connections;
  OwnFile socket, lock;
  double idle_seconds;
  bool stopping;
  uv_loop_t loop;
  uv_pipe_t listener;
  uv_timer_t timer;
  uv_signal_t signals[COUNT_OF(stop_signals)];
};

static bool remember_file(const char *path, OwnFile *file, Error *err) {
  file->path = path;
  return lstat(path, &file->made) == 0 || error_from_errno(err, "find", path);
}

static bool is_in_place(const OwnFile *file) {
  struct stat now;
  return lstat(file->path, &now) == 0 && now.st_dev == file->made.st_dev &&
         now.st_ino == file->made.st_ino;
}

// A thread cannot be taken off its work, but the store is safe against an exit at any moment.
static void on_grace_over(uv_timer_t *timer) {
  Server *server = timer->loop->data;
  log_line("stopped, with %u requests unanswered", (unsigned)server->daemon.connections);
  _exit(EXIT_SUCCESS);
}

// The loop ends when the last connection has gone, since nothing else then holds it.
static void stop(Server *server, const char *cause) {
  if (server->stopping)
    return;
  server->stopping = true;
  log_line("stopping: %s", cause);
  if (is_in_place(&server->socket))
    unlink(server->socket.path);
  uv_close((uv_handle_t *)&server->listener, NULL);
  connections_close(&server->connections);
  uv_timer_start(&server->timer, on_grace_over, GRACE_MILLISECONDS, 0);
}

static bool is_idle(const Server *server) {
  double quiet = (double)(uv_now(&server->loop) - server->connections.last_closed) / 1000;
  return server->idle_seconds > 0 && TAILQ_EMPTY(&server->connections.all) &&
         quiet >= server->idle_seconds;
}

static void on_check(uv_timer_t *timer) {
  Server *server = timer->loop->data;
  if (!is_in_place(&server->socket))
    stop(server, "the socket was deleted");
  else if (!is_in_place(&server->lock))
    stop(server, "the lock file was deleted");
  else if (is_idle(server))
    stop(server, "idle");
}

static void on_signal(uv_signal_t *handle, int number) {
  stop(handle->loop->data, number == SIGTERM ? "terminated" : "interrupted");
}

static void on_stop_request(Connections *connections) {
  stop(connections->owner, "a client asked");
}

static void on_connection(uv_stream_t *listener, int status) {
  Server *server = listener->loop->data;
  if (status == 0)
    connections_accept(&server->connections, listener);
  else
    log_line("cannot accept a connection: %s", uv_strerror(status));
}

static void watch_for_the_end(Server *server) {
  uv_timer_init(&server->loop, &server->timer);
  uv_timer_start(&server->timer, on_check, CHECK_MILLISECONDS, CHECK_MILLISECONDS);
  uv_unref((uv_handle_t *)&server->timer);
  for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
    uv_signal_init(&server->loop, &server->signals[i]);
    uv_signal_start(&server->signals[i], on_signal, stop_signals[i]);
    uv_unref((uv_handle_t *)&server->signals[i]);
  }
}

static void close_handle(uv_handle_t *handle, void *unused) {
  (void)unused;
  if (!uv_is_closing(handle))
    uv_close(handle, NULL);
}

static void close_loop(void *loop) {
  uv_walk(loop, close_handle, NULL);
  uv_run(loop, UV_RUN_DEFAULT);
  uv_loop_close(loop);
}

static bool open_loop(Server *server, Error *err) {
  int status = uv_loop_init(&server->loop);
  if (status != 0)
    return error_set(err, ERROR_IO, "cannot make the event loop: %s", uv_strerror(status));
  arena_defer(server->arena, close_loop, &server->loop);
  server->loop.data = server;
  server->connections = (Connections){.daemon = &server->daemon,
                                      .on_stop_request = on_stop_request,
                                      .owner = server,
                                      .last_closed = uv_now(&server->loop)};
  TAILQ_INIT(&server->connections.all);
  watch_for_the_end(server);
  return true;
}

// libuv does not bind the socket, because it would later unlink the path, whoever had it by then.
static bool open_listener(Server *server, const char *path, Error *err) {
  int socket;
  if (!socket_listen(path, &socket, err))
    return false;
  uv_pipe_init(&server->loop, &server->listener, 0);
  int status = uv_pipe_open(&server->listener, socket);
  if (status == 0)
    status = uv_listen((uv_stream_t *)&server->listener, SOMAXCONN, on_connection);
  if (status != 0)
    return error_set(err, ERROR_IO, "cannot listen on '%s': %s", path, uv_strerror(status));
  return remember_file(path, &server->socket, err);
}

static void close_service(void *resource) {
  Daemon *daemon = resource;
  service_free(daemon->service);
  store_close(daemon->store);
}

static bool open_service(Server *server, const Home *home, Error *err) {
  Daemon *daemon = &server->daemon;
  if (!store_open(home->store, &daemon->store, err))
    return false;
  daemon->home = home;
  daemon->service = service_new(daemon->store);
  daemon->start_micros = clock_micros();
  arena_defer(server->arena, close_service, daemon);
  return true;
}

bool server_open(const Home *home, double idle_seconds, Server **out, Error *err) {
  Arena *arena = arena_new();
  Server *server = ARENA_NEW(arena, Server);
  server->arena = arena;
  server->idle_seconds = idle_seconds;
  if (!remember_file(home->lock, &server->lock, err) || !open_service(server, home, err) ||
      !open_loop(server, err) || !open_listener(server, home->socket, err)) {
    arena_free(arena);
    return false;
  }
  log_line("winnowd %s is listening on %s", WINNOW_VERSION, home->socket);
  *out = server;
  return true;
}

void server_run(Server *server) {
  uv_run(&server->loop, UV_RUN_DEFAULT);
  arena_free(server->arena);
  log_line("stopped");
}
