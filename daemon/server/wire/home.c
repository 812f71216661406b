#include "server/wire/home.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

// A little under the size of sun_path, not all of which the JDK lets a path use.
enum { SOCKET_PATH_LIMIT = 100, ACCOUNT_SIZE = 16 << 10 };

#define OWN_SOCKET "socket/winnowd.sock"

bool path_is_plain(const char *path) {
  for (const unsigned char *next = (const unsigned char *)path; *next; next++)
    if (*next < ' ' || *next > '~')
      return false;
  return path[0] == '/';
}

// The XDG specification has relative paths ignored.
static const char *absolute_variable(const char *name) {
  const char *value = getenv(name);
  return value && value[0] == '/' ? value : NULL;
}

static const char *user_folder(Arena *arena) {
  const char *folder = absolute_variable("HOME");
  if (folder)
    return folder;
  struct passwd account, *found = NULL;
  getpwuid_r(geteuid(), &account, arena_alloc(arena, ACCOUNT_SIZE, 1), ACCOUNT_SIZE, &found);
  return found ? account.pw_dir : NULL;
}

const char *home_default_folder(Arena *arena, Error *err) {
  const char *cache = absolute_variable("XDG_CACHE_HOME");
  if (cache)
    return path_join(arena, cache, "winnow");
  const char *user = user_folder(arena);
  if (user)
    return path_join(arena, user, ".cache/winnow");
  error_set(err, ERROR_IO, "cannot place the store: neither HOME nor WINNOW_HOME is set");
  return NULL;
}

static const char *absolute_folder(const char *folder, Arena *arena, Error *err) {
  char current[PATH_MAX] = "";
  if (folder[0] == '/' || getcwd(current, sizeof current))
    return path_join(arena, current, folder);
  error_from_errno(err, "resolve", folder);
  return NULL;
}

// Names a home by its inode, so that one which is made anew never meets the old one's daemon.
static const char *alias_of(const char *folder, Arena *arena) {
  struct stat info;
  if (stat(folder, &info) != 0)
    return NULL;
  return text_format(arena, "%jx-%jx.sock", (uintmax_t)info.st_dev, (uintmax_t)info.st_ino);
}

static bool suits_socket(const char *path) {
  return path && path_is_plain(path) && strlen(path) <= SOCKET_PATH_LIMIT;
}

static const char *runtime_socket(const char *name, Arena *arena) {
  const char *folder = absolute_variable("XDG_RUNTIME_DIR");
  struct stat info;
  // After `su`, the variable may still name another user's folder.
  if (!folder || stat(folder, &info) != 0 || !S_ISDIR(info.st_mode) || info.st_uid != geteuid())
    return NULL;
  return path_join(arena, folder, path_join(arena, "winnow", name));
}

static const char *choose_socket(const Home *home, bool moved, Arena *arena) {
  const char *own = path_join(arena, home->folder, OWN_SOCKET);
  if (!home->alias || (moved && suits_socket(own)))
    return own;
  const char *runtime = runtime_socket(home->alias, arena);
  if (suits_socket(runtime))
    return runtime;
  if (suits_socket(own))
    return own;
  return text_format(arena, "/tmp/winnow-%ju/%s", (uintmax_t)geteuid(), home->alias);
}

bool home_find(HomeMode mode, Arena *arena, Home *out, Error *err) {
  const char *setting = getenv("WINNOW_HOME");
  bool moved = setting && *setting;
  const char *folder =
      moved ? absolute_folder(setting, arena, err) : home_default_folder(arena, err);
  if (!folder || (mode == HOME_CREATE && !folder_create(folder, err)))
    return false;
  folder = path_real(arena, folder);
  *out = (Home){
      .folder = folder,
      .store = path_join(arena, folder, "store"),
      .log = path_join(arena, folder, "winnowd.log"),
      .lock = path_join(arena, folder, "winnowd.lock"),
      .notice = path_join(arena, folder, "notice"),
      .activator = moved ? NULL : runtime_socket("winnowd.sock", arena),
      .alias = alias_of(folder, arena),
  };
  out->socket = choose_socket(out, moved, arena);
  return true;
}

// Each lock is one byte of the file. Unlike flock(), these can be tested without being taken.
static struct flock lock_range(HomeLock lock) {
  return (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = lock, .l_len = 1};
}

bool home_lock(const Home *home, HomeLock lock, int *file, Error *err) {
  *file = open(home->lock, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (*file < 0)
    return error_from_errno(err, "open", home->lock);
  struct flock range = lock_range(lock);
  if (fcntl(*file, F_OFD_SETLK, &range) == 0)
    return true;
  bool ok = errno == EAGAIN || errno == EACCES || error_from_errno(err, "lock", home->lock);
  close(*file);
  *file = -1;
  return ok;
}

bool home_is_locked(const Home *home, HomeLock lock) {
  int file = open(home->lock, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
  if (file < 0)
    return false;
  struct flock range = lock_range(lock);
  bool locked = fcntl(file, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
  close(file);
  return locked;
}

// A service manager's socket may have any name, so the alias follows it on a second line.
bool home_note_socket(const Home *home, bool is_activated, int lock_file, Error *err) {
  Arena *arena = arena_new();
  Bytes note = bytes_of_text(is_activated ? text_format(arena, "%s\n%s", home->socket, home->alias)
                                          : home->socket);
  // Written before it is cut, so that a full disk need not find a new block for it.
  bool ok = (pwrite(lock_file, note.data, note.size, 0) == (ssize_t)note.size &&
             ftruncate(lock_file, (off_t)note.size) == 0) ||
            error_from_errno(err, "write", home->lock);
  arena_free(arena);
  return ok;
}

const char *home_noted_socket(const Home *home, Arena *arena) {
  Bytes note;
  Error ignored;
  if (!file_read(home->lock, arena, &note, &ignored))
    return home->socket;
  // The copy of a home has a note that leads to the daemon of the original.
  const char *noted = (const char *)note.data, *line_end = strrchr(noted, '\n');
  // To connect to a service manager's socket while no daemon runs is to start one.
  if (line_end && text_equal(line_end + 1, home->alias) && home_is_locked(home, LOCK_DAEMON))
    return text_slice(arena, noted, (size_t)(line_end - noted));
  bool is_ours = text_equal(path_name(noted), home->alias) ||
                 text_equal(path_inside(noted, home->folder), OWN_SOCKET);
  return is_ours ? noted : home->socket;
}

void home_leave_notice(const Home *home, const char *line) {
  int file = open(home->notice, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (file < 0)
    return;
  (void)dprintf(file, "%s", line);
  close(file);
}

const char *home_take_notice(const Home *home, Arena *arena) {
  Bytes line;
  Error none;
  bool taken = file_read(home->notice, arena, &line, &none) && unlink(home->notice) == 0;
  return taken && line.size ? (const char *)line.data : NULL;
}

const char *home_daemon_program(Arena *arena) {
  const char *setting = getenv("WINNOW_DAEMON");
  if (setting && *setting)
    return setting;
  const char *folder = path_parent(arena, path_real(arena, "/proc/self/exe"));
  const char *beside = path_join(arena, folder, DAEMON_NAME);
  return file_exists(beside) ? beside : DAEMON_NAME;
}
