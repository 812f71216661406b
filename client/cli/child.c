#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "print.h"
#include "server/wire/deadline.h"

enum { STATUS_NOT_EXECUTABLE = 126, STATUS_NOT_FOUND = 127, STATUS_SIGNAL = 128 };

// The command stays in our process group, so that terminals and supervisors treat it as they would
// without us. A signal to the group (Ctrl-C, `timeout`, a cancelled CI job) thus reaches it
// directly, while one to this process alone must be passed on; and the two look alike. The witness
// tells them apart: it is an idle member of the group, which only the first kind kills.
typedef struct Witness {
  pid_t pid;  // 0 if there is none.
  int tether; // Its standard input, so that it ends when we do.
} Witness;

static const double witness_seconds = 0.1;

static sigset_t held_signals(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGHUP);
  sigaddset(&signals, SIGQUIT);
  sigaddset(&signals, SIGCHLD);
  return signals;
}

sigset_t child_hold_signals(void) {
  (void)signal(SIGCHLD, SIG_DFL); // If it were ignored, the command's status would be lost.
  sigset_t held = held_signals(), earlier;
  sigprocmask(SIG_BLOCK, &held, &earlier);
  return earlier;
}

void child_release_signals(const sigset_t *earlier) {
  sigprocmask(SIG_SETMASK, earlier, NULL);
}

static pid_t spawn_witness(int input) {
  sigset_t all = held_signals(), spared;
  sigemptyset(&spared);
  sigaddset(&spared, SIGQUIT); // It would leave a core file.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &spared);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t pid;
  int failure =
      posix_spawn(&pid, "/bin/cat", &files, &attributes, (char *[]){"cat", NULL}, (char *[]){NULL});
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  return failure ? 0 : pid;
}

static Witness witness_start(void) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return (Witness){0};
  Witness witness = {spawn_witness(ends[0]), ends[1]};
  close(ends[0]);
  if (!witness.pid)
    close(ends[1]);
  return witness;
}

// Ends the witness, and returns the signal that had been sent to it, or 0.
static int witness_dismiss(Witness witness) {
  if (!witness.pid)
    return 0;
  close(witness.tether);
  kill(witness.pid, SIGCONT);
  int status = 0;
  waitpid(witness.pid, &status, 0);
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void discard_pending(int number) {
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, number);
  sigtimedwait(&one, NULL, &(struct timespec){0});
}

static bool was_sent_to_group(const siginfo_t *signal, Witness *witness) {
  if (signal->si_signo == SIGQUIT || !witness->pid)
    return signal->si_code == SI_KERNEL; // From the terminal.
  // Some senders signal this process first and the others just after. A pipe with no reader is
  // always ready, so this waits for the witness to die.
  deadline_await(deadline_in(witness_seconds), witness->tether, 0);
  Witness asked = *witness;
  *witness = witness_start();
  if (witness_dismiss(asked) != signal->si_signo)
    return false;
  discard_pending(signal->si_signo);
  return true;
}

static int await_child(pid_t child) {
  sigset_t held = held_signals();
  Witness witness = witness_start();
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    siginfo_t signal;
    if (sigwaitinfo(&held, &signal) < 0 || signal.si_signo == SIGCHLD)
      continue;
    if (!was_sent_to_group(&signal, &witness) || getpgid(child) != getpgrp())
      kill(child, signal.si_signo);
  }
  witness_dismiss(witness);
  // What came too late for the command must not take the place of its status.
  while (sigtimedwait(&held, NULL, &(struct timespec){0}) > 0)
    continue;
  return WIFSIGNALED(status) ? STATUS_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
}

// Returns 0 or an errno. Unlike posix_spawnp(), execvp() also runs a script that has no #! line.
static int start_child(char **command, const sigset_t *mask, pid_t *child) {
  int report[2];
  if (pipe2(report, O_CLOEXEC) != 0)
    return errno;
  *child = fork();
  if (*child == 0) {
    child_release_signals(mask);
    execvp(command[0], command);
    int cause = errno;
    _exit(write(report[1], &cause, sizeof cause) < 0 ? STATUS_NOT_EXECUTABLE : STATUS_NOT_FOUND);
  }
  int failure = *child < 0 ? errno : 0;
  close(report[1]);
  if (read(report[0], &failure, sizeof failure) > 0)
    waitpid(*child, NULL, 0);
  close(report[0]);
  return failure;
}

bool child_run(char **command, const sigset_t *earlier, int *status) {
  pid_t child = 0;
  int failure = start_child(command, earlier, &child);
  if (!failure) {
    *status = await_child(child);
    return true;
  }
  bool missing = failure == ENOENT;
  print_note("cannot run '%s': %s", command[0], missing ? "command not found" : strerror(failure));
  *status = missing ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE;
  return false;
}
