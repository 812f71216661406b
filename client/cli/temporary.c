#include "temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "server/wire/home.h"

enum { OPEN_FOLDER_LIMIT = 8 };

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// A signal handler may not walk a folder, and SIGKILL has none. So that is left to the janitor, a
// process that waits for our end of a pipe to close.
static volatile sig_atomic_t janitor, tether;

static const char *create_in(const char *parent, const char *purpose, Arena *arena) {
  return mkdtemp(path_join(arena, parent, text_format(arena, "winnow-%s-XXXXXX", purpose)));
}

const char *temporary_create(const char *purpose, Arena *arena, Error *err) {
  const char *preferred = getenv("TMPDIR");
  const char *folder = NULL;
  if (preferred && path_is_plain(preferred))
    folder = create_in(preferred, purpose, arena);
  if (!folder)
    folder = create_in("/tmp", purpose, arena);
  if (!folder)
    error_from_errno(err, "create a folder in", "/tmp");
  return folder;
}

// A build may leave folders that are read-only.
static int open_up(const char *path, const struct stat *info, int type, struct FTW *place) {
  (void)place;
  if (type == FTW_D && (info->st_mode & S_IRWXU) != S_IRWXU)
    (void)chmod(path, S_IRWXU);
  return 0;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
  (void)info, (void)type, (void)place;
  (void)remove(path);
  return 0;
}

void temporary_remove(const char *folder) {
  nftw(folder, open_up, OPEN_FOLDER_LIMIT, FTW_PHYS);
  nftw(folder, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS);
}

void temporary_release(void) {
  pid_t pid = janitor;
  if (!pid)
    return;
  close(tether);
  while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
    continue;
  janitor = 0;
}

static void release_and_die(int number) {
  temporary_release();
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

// Signals that were ignored stay so.
static void handle_ending_signals(void (*handler)(int)) {
  for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
    if (signal(ENDING_SIGNALS[i], handler) == SIG_IGN)
      (void)signal(ENDING_SIGNALS[i], SIG_IGN);
}

bool temporary_guard(const char *folder, Error *err) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return error_from_errno(err, "guard", folder);
  sigset_t all, earlier;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &earlier);
  pid_t pid = fork();
  if (pid == 0) {
    close(ends[1]);
    if (read(ends[0], &(char){0}, 1) == 0)
      temporary_remove(folder);
    _exit(0);
  }
  bool ok = pid > 0 || error_from_errno(err, "guard", folder);
  close(ends[0]);
  if (ok) {
    janitor = pid;
    tether = ends[1];
    handle_ending_signals(release_and_die);
  } else {
    close(ends[1]);
  }
  sigprocmask(SIG_SETMASK, &earlier, NULL);
  return ok;
}
