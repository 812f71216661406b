// main.c: winnowd's command line.
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "server/detach.h"
#include "server/examine.h"
#include "server/log.h"
#include "server/server.h"
#include "server/wire/deadline.h"

enum { EXIT_USAGE = 2, EXIT_ALREADY_RUNNING = 3, DEFAULT_IDLE_SECONDS = 30 * 60 };

static const char usage[] =
    "Usage: winnowd [--detach] [--idle-seconds SECONDS]\n"
    "\n"
    "The daemon behind winnow, which starts it when it is needed.\n"
    "\n"
    "  --detach                go into the background once clients can connect\n"
    "  --idle-seconds SECONDS  exit after this long with no connection, or never if 0\n"
    "                          (default: WINNOW_IDLE_SECONDS, or else 1800)\n"
    "  --examine               serve nobody; write what 'winnow doctor' shows, as protobuf\n"
    "  -h, --help              show this help\n"
    "  --version               show the version\n"
    "\n"
    "WINNOW_HOME moves the store, the log and the socket.\n"
    "Exit status: 0 stopped, 1 could not start, 2 wrong usage, 3 this home has a daemon.\n";

typedef struct Options {
  bool detach, examines;
  double idle_seconds;
} Options;

static _Noreturn void exit_with_text(const char *text) {
  exit(fputs(text, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

static _Noreturn void exit_with_hint(void) {
  (void)fputs("winnowd: see 'winnowd --help'\n", stderr);
  exit(EXIT_USAGE);
}

static double idle_seconds(const char *option) {
  const char *text = option ? option : getenv("WINNOW_IDLE_SECONDS");
  double seconds = DEFAULT_IDLE_SECONDS;
  if ((option || (text && *text)) && !seconds_parse(text, &seconds)) {
    (void)fprintf(stderr, "winnowd: %s is '%s', not a number of seconds\n",
                  option ? "--idle-seconds" : "WINNOW_IDLE_SECONDS", text);
    exit(EXIT_USAGE);
  }
  return seconds;
}

static Options parse_options(int argc, char **argv) {
  static const struct option known[] = {
      {"detach", no_argument, NULL, 'd'},  {"idle-seconds", required_argument, NULL, 'i'},
      {"examine", no_argument, NULL, 'e'}, {"help", no_argument, NULL, 'h'},
      {"version", no_argument, NULL, 'v'}, {0}};
  bool detach = false, examines = false;
  const char *idle = NULL;
  for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
    if (option == 'd')
      detach = true;
    else if (option == 'i')
      idle = optarg;
    else if (option == 'e')
      examines = true;
    else if (option == 'h')
      exit_with_text(usage);
    else if (option == 'v')
      exit_with_text("winnowd " WINNOW_VERSION "\n");
    else
      exit_with_hint();
  }
  if (optind < argc) {
    (void)fprintf(stderr, "winnowd: unexpected argument '%s'\n", argv[optind]);
    exit_with_hint();
  }
  return (Options){detach, examines, idle_seconds(idle)};
}

// Nothing of how the starting process dealt with signals and files may carry over.
static void reset_process(void) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  (void)signal(SIGCHLD, SIG_DFL);
  (void)signal(SIGPIPE, SIG_IGN);
  (void)signal(SIGXFSZ, SIG_IGN);
  umask(S_IRWXG | S_IRWXO);
}

// Returns the exit status, and fills `err` unless that is 0.
static int serve(Options options, Arena *arena, Error *err) {
  Home home;
  int starter = -1, lock; // The lock is held until the process ends.
  if (!home_find(HOME_CREATE, arena, &home, err) ||
      (options.detach && !detach_begin(&home, &starter, err)) ||
      !home_lock(&home, LOCK_DAEMON, &lock, err))
    return EXIT_FAILURE;
  if (lock < 0) {
    error_set(err, ERROR_IO, "a daemon is already running for '%s'", home.folder);
    return EXIT_ALREADY_RUNNING;
  }
  if (!log_open(home.log, err))
    return EXIT_FAILURE;
  Server *server;
  if (!home_note_socket(&home, lock, err) ||
      !server_open(&home, options.idle_seconds, &server, err)) {
    log_line("cannot start: %s", err->message);
    return EXIT_FAILURE;
  }
  if (options.detach)
    detach_finish(starter);
  server_run(server);
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  Options options = parse_options(argc, argv);
  reset_process();
  Arena *arena = arena_new();
  Error err;
  int status = options.examines ? !examine_here(arena, &err) : serve(options, arena, &err);
  if (status != EXIT_SUCCESS)
    (void)fprintf(stderr, "winnowd: %s\n", err.message);
  arena_free(arena);
  return status;
}
