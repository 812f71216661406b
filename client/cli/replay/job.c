#include "replay/job.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/list.h"
#include "server/wire/deadline.h"

enum { STATUS_NOT_EXECUTABLE = 126, STATUS_NOT_FOUND = 127, STATUS_SIGNAL = 128 };

// For a job that is told to end, so that it can remove its temporary files.
enum { GRACE_SECONDS = 3 };

static int interruption;

int job_interruption(void) {
  return interruption;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// A signal that is ignored, as under nohup, would be queued once it was blocked.
static sigset_t awaited_signals(void) {
  static const int ending[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  for (size_t i = 0; i < COUNT_OF(ending); i++) {
    struct sigaction action;
    if (sigaction(ending[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&signals, ending[i]);
  }
  return signals;
}

static _Noreturn void become(const Job *job, int log, const sigset_t *mask) {
  setsid();
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  sigprocmask(SIG_SETMASK, mask, NULL);
  if (chdir(job->folder) == 0)
    execvp(job->command[0], (char *const *)job->command);
  int cause = errno;
  (void)dprintf(log, "cannot run '%s' in '%s': %s\n", job->command[0], job->folder,
                strerror(cause));
  _exit(cause == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE);
}

// SIGKILL has no handler, so the job is then left to the minder, which waits for our end of a pipe
// to close. It shares our lock on the work folder, which is thus free only once the job has gone.
static _Noreturn void mind(pid_t group, const int tether[2]) {
  setsid();
  close(tether[1]);
  if (read(tether[0], &(char){0}, 1) == 0 && kill(-group, SIGTERM) == 0) {
    Deadline grace = deadline_in(GRACE_SECONDS);
    while (kill(-group, 0) == 0)
      if (!deadline_pause(grace) && kill(-group, SIGKILL) == 0)
        break;
  }
  _exit(0);
}

// Leaves it to be reaped, so that the id of its group is not given to another meanwhile.
static bool has_ended(pid_t child) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

// Returns false if the time is up, or an interruption comes, before the child ends.
static bool await_end(pid_t child, double seconds, const sigset_t *signals) {
  Deadline limit = deadline_in(seconds);
  while (!has_ended(child)) {
    int millis = deadline_milliseconds(limit);
    if (seconds > 0 && !millis)
      return false;
    struct timespec left = {millis / 1000, millis % 1000 * 1000000L};
    int number = sigtimedwait(signals, NULL, seconds > 0 ? &left : NULL);
    if (number > 0 && number != SIGCHLD) {
      interruption = STATUS_SIGNAL + number;
      return false;
    }
  }
  return true;
}

static int end_and_reap(pid_t child) {
  int status = 0;
  kill(child, SIGKILL); // It may not have made its group yet.
  kill(-child, SIGKILL);
  (void)TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return WIFSIGNALED(status) ? STATUS_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool run_minded(const Job *job, int log, const int tether[2], JobEnd *out, Error *err) {
  (void)signal(SIGCHLD, SIG_DFL); // If it were ignored, the status would be lost.
  sigset_t signals = awaited_signals(), earlier;
  sigprocmask(SIG_BLOCK, &signals, &earlier);
  double start = now();
  pid_t child = fork();
  if (child == 0)
    become(job, log, &earlier);
  pid_t minder = child > 0 ? fork() : -1;
  if (minder == 0)
    mind(child, tether);
  bool ok = minder > 0 || error_from_errno(err, "run", job->command[0]);
  out->timed_out = ok && !await_end(child, job->limit_seconds, &signals);
  out->seconds = now() - start;
  if (out->timed_out && kill(-child, SIGTERM) == 0)
    await_end(child, GRACE_SECONDS, &signals);
  if (child > 0)
    out->status = end_and_reap(child);
  if (minder > 0)
    end_and_reap(minder);
  sigprocmask(SIG_SETMASK, &earlier, NULL);
  return ok && (!interruption || error_set(err, ERROR_IO, "interrupted; the same command resumes"));
}

bool job_run(const Job *job, JobEnd *out, Error *err) {
  *out = (JobEnd){0};
  int log = open(job->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), tether[2];
  if (log < 0)
    return error_from_errno(err, "write", job->log);
  bool ok = pipe2(tether, O_CLOEXEC) == 0 || error_from_errno(err, "run", job->command[0]);
  if (ok) {
    ok = run_minded(job, log, tether, out, err);
    close(tether[0]);
    close(tether[1]);
  }
  close(log);
  return ok;
}
