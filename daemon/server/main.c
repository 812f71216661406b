// main.c: winnowd's command line.
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "server/activation.h"
#include "server/detach.h"
#include "server/examine.h"
#include "server/log.h"
#include "server/server.h"

enum { EXIT_USAGE = 2, EXIT_ALREADY_RUNNING = 3 };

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
    "  WINNOW_HOME             the folder of the store, the log and the socket\n"
    "  WINNOW_MAX_SIZE         the store's cap (default: 4G)\n"
    "  WINNOW_MAX_CONNECTIONS  how many are served at once (default: 512)\n"
    "  WINNOW_STALL_SECONDS    how long a client may stall within a frame (default: 60)\n"
    "\n"
    "With LISTEN_PID and LISTEN_FDS, it serves the socket that a service manager passed.\n"
    "Exit status: 0 stopped, 1 could not start, 2 wrong usage, 3 this home has a daemon.\n";

typedef struct Options {
  bool detach, examines;
  Limits limits;
} Options;

static _Noreturn void exit_with_text(const char *text) {
  exit(fputs(text, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

static _Noreturn void exit_with_hint(void) {
  (void)fputs("winnowd: see 'winnowd --help'\n", stderr);
  exit(EXIT_USAGE);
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
  Options options = {.detach = detach, .examines = examines};
  Error err;
  if (!examines && !settings_read_limits(idle, &options.limits, &err)) {
    (void)fprintf(stderr, "winnowd: %s\n", err.message);
    exit(EXIT_USAGE);
  }
  return options;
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

// libzip converts the time of every entry. With no TZ, glibc rereads the zone for each, under a
// lock that all threads share. The daemon has no use for local time.
static void fix_time_zone(void) {
  setenv("TZ", "UTC0", 1);
  tzset();
}

// Returns the exit status, and fills `err` unless that is 0.
static int serve(Options options, Arena *arena, Error *err) {
  fix_time_zone();
  Home home;
  int starter = -1, lock; // The lock is held until the process ends.
  int passed = -1;
  if (!home_find(HOME_CREATE, arena, &home, err) ||
      (!options.detach && !activation_take(&passed, &home.socket, arena, err)) ||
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
  if (!home_note_socket(&home, passed >= 0, lock, err) ||
      !server_open(&home, options.limits, passed, &server, err)) {
    log_line("cannot start: %s", err->message);
    return EXIT_FAILURE;
  }
  if (!options.detach)
    log_echo();
  log_line("winnowd %s is listening on %s", WINNOW_VERSION, home.socket);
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
