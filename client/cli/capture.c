#include "capture.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "server/wire/deadline.h"

static char *read_all(int file, Arena *arena, size_t *size) {
  off_t end = lseek(file, 0, SEEK_END);
  char *text = arena_alloc(arena, end > 0 ? (size_t)end + 2 : 2, 1);
  ssize_t length = end > 0 ? pread(file, text, (size_t)end, 0) : 0;
  *size = length > 0 ? (size_t)length : 0;
  return text;
}

// Each returns 0 or an errno.
static int await_exit(pid_t pid, double seconds, int *status) {
  Deadline deadline = deadline_in(seconds);
  pid_t ended;
  while ((ended = TEMP_FAILURE_RETRY(waitpid(pid, status, seconds > 0 ? WNOHANG : 0))) == 0)
    if (!deadline_pause(deadline)) {
      kill(pid, SIGKILL);
      (void)TEMP_FAILURE_RETRY(waitpid(pid, status, 0));
      return ETIME;
    }
  return ended < 0 ? errno : 0;
}

static int spawn(const char *const *command, int output, int complaints, pid_t *pid) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, complaints, STDERR_FILENO);
  (void)signal(SIGCHLD, SIG_DFL); // If it were ignored, the status would be lost.
  int failure = posix_spawnp(pid, command[0], &files, NULL, (char *const *)command, environ);
  posix_spawn_file_actions_destroy(&files);
  return failure;
}

bool capture_run(const char *const *command, double seconds, Arena *arena, Captured *out,
                 Error *err) {
  int output = memfd_create("output", MFD_CLOEXEC),
      complaints = memfd_create("errors", MFD_CLOEXEC);
  pid_t pid = 0;
  int failure = output < 0 || complaints < 0 ? errno : spawn(command, output, complaints, &pid);
  *out = (Captured){0};
  failure = failure ? failure : await_exit(pid, seconds, &out->status);
  size_t size;
  const char *errors = read_all(complaints, arena, &size);
  out->complaint = text_slice(arena, errors, strcspn(errors, "\n"));
  out->output = read_all(output, arena, &out->size);
  close(output);
  close(complaints);
  return !failure || error_set(err, ERROR_IO, "cannot run '%s': %s", command[0], strerror(failure));
}
