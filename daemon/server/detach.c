#include "server/detach.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/log.h"

static int await_daemon(const Home *home, pid_t daemon, int report) {
  char ready;
  if (TEMP_FAILURE_RETRY(read(report, &ready, 1)) == 1)
    return EXIT_SUCCESS;
  int status;
  if (TEMP_FAILURE_RETRY(waitpid(daemon, &status, 0)) != daemon)
    return EXIT_FAILURE;
  if (WIFEXITED(status))
    return WEXITSTATUS(status);
  // LMDB maps its files, so a full disk may show as a signal and not as an error.
  (void)fprintf(stderr, "winnowd: died while starting (%s): the disk of '%s' may be full\n",
                strsignal(WTERMSIG(status)), home->store);
  return EXIT_FAILURE;
}

// Whoever reads a pipe that the daemon had inherited would wait for the daemon's exit.
static bool drop_files(Error *err) {
  int null = open("/dev/null", O_RDWR);
  if (null < 0)
    return error_from_errno(err, "open", "/dev/null");
  dup2(null, STDIN_FILENO);
  dup2(null, STDOUT_FILENO);
  if (fcntl(STDERR_FILENO, F_GETFD) < 0)
    dup2(null, STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  return true;
}

bool detach_begin(const Home *home, int *starter, Error *err) {
  if (!drop_files(err))
    return false;
  int report[2];
  pid_t daemon = pipe2(report, O_CLOEXEC) == 0 ? fork() : -1;
  if (daemon < 0)
    return error_from_errno(err, "start a process for", home->folder);
  if (daemon > 0) {
    close(report[1]);
    _exit(await_daemon(home, daemon, report[0]));
  }
  close(report[0]);
  *starter = report[1];
  setsid();
  return chdir("/") == 0 || error_from_errno(err, "enter", "/");
}

void detach_finish(int starter) {
  log_capture_stderr();
  if (write(starter, "", 1) != 1)
    log_line("the process that started the daemon has gone");
  close(starter);
}
