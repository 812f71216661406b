// connect.c: reaching a daemon, which may be absent, starting or exiting, while other clients try
// the same.
#include <string.h>
#include <unistd.h>

#include "client.h"
#include "launch.h"
#include "server/wire/home.h"

// A daemon may be stopped just after its start, but one that never listens is not tried for ever.
enum { CONNECT_SECONDS = 10, LAUNCH_LIMIT = 3 };

typedef struct Attempt {
  const WinnowOptions *options;
  Home home;
  Deadline deadline;
  int launches;
  bool has_replaced;
} Attempt;

static bool launch_again(Attempt *attempt, Error *err) {
  if (attempt->launches++ == LAUNCH_LIMIT)
    return error_set(err, ERROR_IO, "it exits as soon as it has started (see '%s')",
                     attempt->home.log);
  // It is no failure to be beaten by a daemon that somebody started by hand.
  return launch_daemon(attempt->options->daemon, attempt->deadline, err) ||
         home_is_locked(&attempt->home, LOCK_DAEMON);
}

// Starts a daemon, unless there is one or another client is starting one.
static bool launch_if_needed(Attempt *attempt, Error *err) {
  int lock;
  if (!home_lock(&attempt->home, LOCK_STARTER, &lock, err))
    return false;
  if (lock < 0)
    return true;
  bool ok = home_is_locked(&attempt->home, LOCK_DAEMON) || launch_again(attempt, err);
  close(lock);
  return ok;
}

static bool open_daemon(WinnowClient *client, Attempt *attempt, WinnowError *cause) {
  const Home *home = &attempt->home;
  client->socket_path = home_noted_socket(home, client->arena);
  if (client_open(client, attempt->deadline, cause))
    return true;
  if (cause->code != WINNOW_NOT_RUNNING || attempt->options->never_start || !home->activator ||
      home_is_locked(home, LOCK_DAEMON))
    return false;
  client->socket_path = home->activator;
  return client_open(client, attempt->deadline, cause);
}

static bool let_go(WinnowClient *client, WinnowError *cause) {
  client_disconnect(client);
  return client_fail(cause, WINNOW_NOT_RUNNING, "no daemon is running");
}

// To stop a daemon that serves others would make their builds run every test, so that is left to a
// later client. The one that takes its place is kept, whatever its version.
static bool keep_or_stop(WinnowClient *client, Attempt *attempt, WinnowError *cause) {
  WinnowStatus *status = winnow_status(client, cause);
  bool is_free = status && status->connections <= 1;
  winnow_free(status);
  if (!status && cause->code == WINNOW_DISCONNECTED)
    return let_go(client, cause);
  if (!is_free || attempt->launches || attempt->has_replaced)
    return true;
  attempt->has_replaced = true;
  if (!winnow_stop(client, cause))
    return false;
  attempt->deadline = deadline_in(attempt->deadline.seconds);
  return open_daemon(client, attempt, cause);
}

static bool is_older(const WinnowClient *client) {
  return *client->daemon_version && strverscmp(client->daemon_version, WINNOW_VERSION) < 0;
}

// Clients decide on an older daemon one at a time. Otherwise one could begin to use it after
// another has found it free, and before that one has stopped it.
static bool open_current_daemon(WinnowClient *client, Attempt *attempt, WinnowError *cause) {
  if (!open_daemon(client, attempt, cause))
    return false;
  int lock;
  Error no_replacing;
  if (attempt->options->never_start || !is_older(client) ||
      !home_lock(&attempt->home, LOCK_STARTER, &lock, &no_replacing))
    return true;
  if (lock < 0)
    return let_go(client, cause);
  bool is_kept = keep_or_stop(client, attempt, cause);
  close(lock);
  return is_kept;
}

static bool reach_daemon(WinnowClient *client, Attempt *attempt, WinnowError *error) {
  do {
    WinnowError cause = {0};
    if (open_current_daemon(client, attempt, &cause))
      return true;
    // While the lock is held, a daemon is about to listen or to end: wait and see which.
    bool never_start = attempt->options->never_start;
    if (cause.code != WINNOW_NOT_RUNNING ||
        (never_start && !home_is_locked(&attempt->home, LOCK_DAEMON)))
      return client_fail(error, cause.code, "%s", cause.message);
    Error err;
    if (!never_start && !launch_if_needed(attempt, &err))
      return client_fail(error, WINNOW_CANNOT_START, "cannot start the daemon: %s", err.message);
  } while (deadline_pause(attempt->deadline));
  return client_fail(error, WINNOW_TIMEOUT, "the daemon of '%s' did not listen within %g s",
                     attempt->home.folder, attempt->deadline.seconds);
}

static bool connect_client(WinnowClient *client, const WinnowOptions *options, WinnowError *error) {
  winnow_set_timeout(client, options->timeout_seconds);
  double seconds = client->timeout_seconds;
  Attempt attempt = {
      .options = options,
      .deadline = deadline_in(seconds < CONNECT_SECONDS ? seconds : CONNECT_SECONDS),
  };
  HomeMode mode = options->never_start ? HOME_LOOK : HOME_CREATE;
  Error err;
  if (!home_find(mode, client->arena, &attempt.home, &err))
    return client_fail(error, WINNOW_CANNOT_START, "%s", err.message);
  return reach_daemon(client, &attempt, error);
}

WinnowClient *winnow_connect(const WinnowOptions *options, WinnowError *error) {
  WinnowClient *client = client_new();
  if (connect_client(client, options ? options : &(WinnowOptions){0}, error))
    return client;
  winnow_close(client);
  return NULL;
}
