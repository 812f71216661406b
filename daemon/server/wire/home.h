// home.h: where a daemon keeps its store, log and socket, and the locks that make it the only one.
#pragma once

#include "base/arena.h"
#include "base/error.h"

#define DAEMON_NAME "winnowd"

typedef struct Home {
  const char *folder; // Absolute, as are all the others.
  const char *store, *log, *lock;
  const char *notice;    // A line from the daemon for the next command to show.
  const char *activator; // Where a service manager may listen in the daemon's stead; or NULL.
  const char *socket;    // Where a daemon that is started from this environment listens.
  const char *alias;     // The socket's name when it lies elsewhere; NULL if the folder is missing.
} Home;

typedef enum HomeMode { HOME_LOOK, HOME_CREATE } HomeMode;

// Finds the home by WINNOW_HOME, or else by the XDG variables.
bool home_find(HomeMode mode, Arena *arena, Home *out, Error *err);

// Where the home is if WINNOW_HOME is not set; or NULL.
const char *home_default_folder(Arena *arena, Error *err);

typedef enum HomeLock {
  LOCK_DAEMON,  // Held by the daemon until its process ends.
  LOCK_STARTER, // Held by a client while it starts a daemon, or decides on an older one.
} HomeLock;

// Takes a lock without waiting; closing `*file` releases it. If it is taken, `*file` is -1.
bool home_lock(const Home *home, HomeLock lock, int *file, Error *err);
bool home_is_locked(const Home *home, HomeLock lock);

// The daemon notes its socket in the lock file, for clients whose environment would lead them to
// another: a cron job has no XDG_RUNTIME_DIR.
bool home_note_socket(const Home *home, bool is_activated, int lock_file, Error *err);
const char *home_noted_socket(const Home *home, Arena *arena);

void home_leave_notice(const Home *home, const char *line);
const char *home_take_notice(const Home *home, Arena *arena); // NULL if there is none.

// WINNOW_DAEMON, or else the winnowd beside this program, or else its bare name, for PATH.
const char *home_daemon_program(Arena *arena);

// Whether a path is absolute and printable ASCII, which a JVM can open in any locale.
bool path_is_plain(const char *path);
