#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/text.h"
#include "server/wire/home.h"

// Returns 0 or an errno. The group is new, so that a Ctrl-C for the client spares the daemon.
static int spawn(const char *program, int complaints, pid_t *out) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, complaints, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  char *call[] = {(char *)program, "--detach", NULL};
  int failure = posix_spawnp(out, program, &files, &attributes, call, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return failure;
}

// Reads to the end of the pipe, or until the deadline, and returns the first line.
static const char *read_complaint(int pipe, Deadline deadline, Arena *arena) {
  Buffer text = {.arena = arena};
  char piece[1024];
  while (!deadline_passed(deadline) && deadline_await(deadline, pipe, POLLIN)) {
    ssize_t count = TEMP_FAILURE_RETRY(read(pipe, piece, sizeof piece));
    if (count <= 0)
      break;
    if (text.size < sizeof piece)
      buffer_add(&text, piece, (size_t)count);
  }
  const char *line = buffer_text(&text);
  if (text_starts_with(line, DAEMON_NAME ": "))
    line += strlen(DAEMON_NAME ": ");
  return text_slice(arena, line, strcspn(line, "\n"));
}

// Kills the child if it is late. Where the host program reaps its children, `status` is untouched.
static bool await_exit(pid_t child, Deadline deadline, int *status) {
  while (waitpid(child, status, WNOHANG) == 0) {
    if (!deadline_pause(deadline)) {
      kill(-child, SIGKILL);
      (void)TEMP_FAILURE_RETRY(waitpid(child, status, 0));
      return false;
    }
  }
  return true;
}

static bool await_daemon(const char *program, pid_t child, int complaints, Deadline deadline,
                         Arena *arena, Error *err) {
  const char *complaint = read_complaint(complaints, deadline, arena);
  int status = *complaint ? W_EXITCODE(EXIT_FAILURE, 0) : 0;
  if (!await_exit(child, deadline, &status))
    return error_set(err, ERROR_IO, "'%s' was not ready within %g s", program, deadline.seconds);
  if (status == 0)
    return true;
  if (*complaint)
    return error_set(err, ERROR_IO, "%s", complaint);
  if (WIFSIGNALED(status))
    return error_set(err, ERROR_IO, "'%s' was killed by signal %d", program, WTERMSIG(status));
  return error_set(err, ERROR_IO, "'%s' exited with status %d", program, WEXITSTATUS(status));
}

static bool launch(const char *program, Deadline deadline, Arena *arena, Error *err) {
  int complaints[2];
  if (pipe2(complaints, O_CLOEXEC) != 0)
    return error_from_errno(err, "run", program);
  pid_t child;
  int failure = spawn(program, complaints[1], &child);
  close(complaints[1]);
  errno = failure;
  bool ok = failure ? error_from_errno(err, "run", program)
                    : await_daemon(program, child, complaints[0], deadline, arena, err);
  close(complaints[0]);
  return ok;
}

bool launch_daemon(const char *program, Deadline deadline, Error *err) {
  Arena *arena = arena_new();
  bool ok = launch(program ? program : home_daemon_program(arena), deadline, arena, err);
  arena_free(arena);
  return ok;
}
