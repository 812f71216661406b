// run.c: `winnow run`. Whatever fails on winnow's side, the command runs and one warning is
// printed.
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "child.h"
#include "command.h"
#include "java_options.h"
#include "print.h"
#include "run_folder.h"
#include "temporary.h"

// A daemon that has already let a recorder down is not waited for at length again.
enum { TROUBLED_TIMEOUT_SECONDS = 2 };

typedef struct Run {
  Arena *arena;
  const char *agent;
  WinnowClient *client;
  RunSettings settings;
} Run;

// A JVM whose agent cannot be loaded does not start at all, so a jar cut short must be noticed.
static bool check_jar(const char *path, Arena *arena, Error *err) {
  static const char end_of_zip[] = {'P', 'K', 5, 6};
  Bytes jar;
  if (!file_read(path, arena, &jar, err))
    return error_wrap(err, "the recorder is missing");
  return memmem(jar.data, jar.size, end_of_zip, sizeof end_of_zip) ||
         error_set(err, ERROR_BAD_INPUT, "the recorder is damaged: '%s' is not a jar", path);
}

static bool find_recorder(Run *run, Error *err) {
  Arena *arena = run->arena;
  const char *program = path_real(arena, "/proc/self/exe");
  const char *prefix = path_parent(arena, path_parent(arena, program));
  const char *folder = path_join(arena, prefix, "share/winnow");
  if (strchr(folder, '='))
    return error_set(err, ERROR_BAD_INPUT, "a JVM cannot load an agent from '%s', which has a '='",
                     folder);
  run->settings.relay = program;
  run->agent = path_join(arena, folder, AGENT_JAR);
  return check_jar(run->agent, arena, err) &&
         check_jar(path_join(arena, folder, "winnow-recorder.jar"), arena, err);
}

static bool begin_run(Run *run, const Invocation *invocation, Error *err) {
  WinnowError error;
  double *seconds = &run->settings.timeout_seconds;
  if (command_timeout(seconds, &error))
    run->client = command_connect(invocation, (WinnowOptions){.timeout_seconds = *seconds}, &error);
  WinnowRun *begun =
      run->client ? winnow_begin_run(run->client, NULL, invocation->all, &error) : NULL;
  if (!begun)
    return error_set(err, ERROR_IO, "%s", error.message);
  run->settings.socket = winnow_socket(run->client);
  run->settings.id = text_copy(run->arena, begun->id);
  winnow_free(begun);
  return true;
}

static void print_summary(const WinnowSummary *summary, Arena *arena) {
  if (!summary->jvms) {
    print_note("no test JVM was seen; winnow knows JUnit Platform runs only");
    return;
  }
  Buffer line = {.arena = arena};
  buffer_format(&line, "ran %s of %s", show_number(arena, summary->ran),
                show_count(arena, (uint64_t)summary->ran + summary->skipped, "test"));
  if (summary->failed)
    buffer_format(&line, ", %s failed", show_number(arena, summary->failed));
  if (summary->skipped)
    buffer_format(&line, ", saved %s", show_duration(arena, summary->saved_micros));
  print_note("%s", buffer_text(&line));
}

static void end_run(const Run *run, const char *warning) {
  if (warning && run->settings.timeout_seconds > TROUBLED_TIMEOUT_SECONDS)
    winnow_set_timeout(run->client, TROUBLED_TIMEOUT_SECONDS);
  WinnowError error;
  WinnowSummary *summary = winnow_end_run(run->client, &error);
  if (summary && !warning)
    print_summary(summary, run->arena);
  else
    print_note("warning: %s; all tests run from that point on", warning ? warning : error.message);
  winnow_free(summary);
}

static int run_with_recorder(const Run *run, const char *folder, char **command,
                             const sigset_t *signals) {
  java_options_add_agent(run->agent, folder, run->arena);
  int status;
  bool started = child_run(command, signals, &status);
  const char *warning = run_folder_first_warning(folder, run->arena);
  temporary_remove(folder);
  child_release_signals(signals);
  if (started)
    end_run(run, warning);
  return status;
}

static int run_without_recorder(const char *cause, char **command, const sigset_t *signals) {
  print_note("warning: %s; all tests run", cause);
  int status;
  child_run(command, signals, &status);
  return status;
}

static void do_nothing(int number) {
  (void)number;
}

// A line that nobody reads must not end the run. Unlike SIG_IGN, a handler does not pass to the
// command.
static void survive_broken_pipes(void) {
  if (signal(SIGPIPE, do_nothing) == SIG_IGN)
    (void)signal(SIGPIPE, SIG_IGN);
}

static int run_wrapped(const Invocation *invocation) {
  Run run = {.arena = invocation->arena, .settings.timeout_seconds = PROMPT_TIMEOUT_SECONDS};
  survive_broken_pipes();
  java_options_remove_agent(run.arena);
  Error err;
  bool begun = find_recorder(&run, &err) && begin_run(&run, invocation, &err);
  sigset_t signals = child_hold_signals();
  const char *folder = begun ? run_folder_create(&run.settings, run.arena, &err) : NULL;
  return folder ? run_with_recorder(&run, folder, invocation->arguments, &signals)
                : run_without_recorder(err.message, invocation->arguments, &signals);
}

const Command run_command = {
    .name = "run",
    .synopsis = "[--all] -- COMMAND...",
    .summary = "run a build, skipping the tests that no change affects",
    .description =
        "Runs COMMAND, such as 'mvn test'. In each JUnit Platform run that it starts,\n"
        "tests that no change affects are skipped, and the others are recorded. If\n"
        "anything of winnow's fails, all tests run and one warning says why. Exits with\n"
        "the status of COMMAND.",
    .options = OPTION_ALL,
    .fewest_arguments = 1,
    .most_arguments = INT_MAX,
    .wraps_command = true,
    .run = run_wrapped,
};
