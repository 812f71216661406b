#include "builds.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "child.h"
#include "command.h"
#include "print.h"

enum { OPEN_FOLDER_LIMIT = 8, STATUS_SIGNAL = 128, YEAR_2000 = 946684800 };

// A class that was committed is no newer than its source for having been checked out after it.
static int age_binary(const char *path, const struct stat *info, int type, struct FTW *place) {
  (void)info, (void)place;
  const struct timespec long_ago[] = {{.tv_sec = YEAR_2000}, {.tv_sec = YEAR_2000}};
  if (type != FTW_F || (!text_ends_with(path, ".class") && !text_ends_with(path, ".jar")))
    return 0;
  return utimensat(AT_FDCWD, path, long_ago, AT_SYMLINK_NOFOLLOW);
}

static int run_aside(char **command) {
  (void)fflush(stdout);
  int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), status;
  dup2(STDERR_FILENO, STDOUT_FILENO);
  sigset_t signals = child_hold_signals();
  child_run(command, &signals, &status);
  child_release_signals(&signals);
  if (output >= 0) {
    dup2(output, STDOUT_FILENO);
    close(output);
  }
  return status;
}

static bool run_in(const char *folder, char **command, Arena *arena, int *status, Error *err) {
  const char *home = path_real(arena, ".");
  if (chdir(folder) != 0)
    return error_from_errno(err, "build in", folder);
  setenv("PWD", folder, true);
  *status = run_aside(command);
  setenv("PWD", home, true);
  return chdir(home) == 0 || error_from_errno(err, "return to", home);
}

static bool is_interruption(int status) {
  int number = status - STATUS_SIGNAL;
  return number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGQUIT;
}

int build_revision(const Repository *repository, const Revision *revision, char **command,
                   const char *parent, Arena *arena, const char **checkout) {
  // Gradle names a project after its folder.
  *checkout = path_join(arena, parent, repository->name);
  const char *folder = path_join(arena, *checkout, *repository->prefix ? repository->prefix : ".");
  print_note("building %s (%.12s)", revision->name, revision->commit);
  Error err;
  if (!git_check_out(repository, revision, *checkout, arena, &err))
    return command_fail_locally(&err);
  if (!folder_exists(folder)) {
    print_note("'%s' has no folder '%s' to build in", revision->name, repository->prefix);
    return EXIT_BAD_INPUT;
  }
  int status = 0;
  if ((nftw(*checkout, age_binary, OPEN_FOLDER_LIMIT, FTW_PHYS) != 0 &&
       !error_from_errno(&err, "prepare", *checkout)) ||
      !run_in(folder, command, arena, &status, &err))
    return command_fail_locally(&err);
  if (is_interruption(status)) {
    print_note("the build of '%s' was interrupted", revision->name);
    return status;
  }
  if (status)
    print_note("the build of '%s' failed with status %d, so nothing is verified", revision->name,
               status);
  return status ? EXIT_BUILD_FAILED : EXIT_OK;
}
