#include "server/server.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "server/connection.h"
#include "server/janitor.h"
#include "server/log.h"
#include "server/wire/socket.h"
#include "store/upkeep.h"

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
  Janitor janitor;
  OwnFile socket, lock, program;
  bool is_activated; // The socket is a service manager's.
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
  if (server->daemon.stopping)
    return;
  server->daemon.stopping = true;
  log_line("stopping: %s", cause);
  if (!server->is_activated && is_in_place(&server->socket))
    unlink(server->socket.path);
  uv_close((uv_handle_t *)&server->listener, NULL);
  connections_close(&server->connections);
  uv_timer_start(&server->timer, on_grace_over, GRACE_MILLISECONDS, 0);
}

static bool is_unused(const Server *server) {
  return TAILQ_EMPTY(&server->connections.all) && !server->janitor.is_busy;
}

static bool is_idle(const Server *server) {
  double quiet = (double)(uv_now(&server->loop) - server->connections.last_closed) / 1000;
  double limit = server->daemon.limits.idle_seconds;
  return limit > 0 && is_unused(server) && quiet >= limit;
}

static const char *cause_to_stop(const Server *server) {
  if (!is_in_place(&server->socket))
    return "the socket was deleted";
  if (!is_in_place(&server->lock))
    return "the lock file was deleted";
  if (store_is_lost(server->daemon.store))
    return "the store can no longer be used";
  if (server->program.path && is_unused(server) && !is_in_place(&server->program))
    return "its program was replaced";
  return is_idle(server) ? "idle" : NULL;
}

static void on_check(uv_timer_t *timer) {
  Server *server = timer->loop->data;
  const char *cause = cause_to_stop(server);
  if (cause) {
    stop(server, cause);
  } else {
    connections_drop_stalled(&server->connections);
    janitor_make_round(&server->janitor, server->connections.last_closed);
  }
}

static void on_signal(uv_signal_t *handle, int number) {
  stop(handle->loop->data, number == SIGTERM ? "terminated" : "interrupted");
}

static void on_stop_request(Connections *connections, const char *cause) {
  stop(connections->owner, cause);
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
  janitor_init(&server->janitor, &server->daemon, &server->loop);
  watch_for_the_end(server);
  return true;
}

// libuv does not bind the socket, because it would later unlink the path, whoever had it by then.
static bool open_listener(Server *server, const char *path, int socket, Error *err) {
  server->is_activated = socket >= 0;
  if (!server->is_activated && !socket_listen(path, &socket, err))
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
  store_retire(daemon->store);
  meter_free(daemon->meter);
}

static bool open_service(Server *server, const Home *home, Error *err) {
  Daemon *daemon = &server->daemon;
  const char *loss;
  bool adopted = store_adopt(home->store, server->arena, &daemon->store, &loss, err);
  if (loss) {
    log_line("%s", loss);
    home_leave_notice(home, loss);
  }
  if (!adopted)
    return false;
  daemon->home = home;
  daemon->service = service_new(daemon->store);
  daemon->meter = meter_new();
  daemon->start_micros = clock_micros();
  arena_defer(server->arena, close_service, daemon);
  return true;
}

bool server_open(const Home *home, Limits limits, int passed_socket, Server **out, Error *err) {
  Arena *arena = arena_new();
  Server *server = ARENA_NEW(arena, Server);
  server->arena = arena;
  server->daemon.limits = limits;
  if (!remember_file(path_real(arena, "/proc/self/exe"), &server->program, err))
    server->program.path = NULL;
  if (!remember_file(home->lock, &server->lock, err) || !open_service(server, home, err) ||
      !open_loop(server, err) || !open_listener(server, home->socket, passed_socket, err)) {
    arena_free(arena);
    return false;
  }
  *out = server;
  return true;
}

void server_run(Server *server) {
  uv_run(&server->loop, UV_RUN_DEFAULT);
  arena_free(server->arena);
  log_line("stopped");
}
