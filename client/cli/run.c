// run.c: `winnow run` and `winnow record`. Whatever fails on winnow's side, the command runs and
// one warning is printed.
#include <limits.h>

#include "base/bytes.h"
#include "base/text.h"
#include "child.h"
#include "command.h"
#include "explain/suspects.h"
#include "explain/trust.h"
#include "java_options.h"
#include "print.h"
#include "recorder.h"
#include "run_folder.h"
#include "run_options.h"
#include "temporary.h"
#include "usage.h"

// A daemon that has already let a recorder down is not waited for at length again.
enum { TROUBLED_TIMEOUT_SECONDS = 2 };

typedef struct Run {
  Arena *arena;
  Recorder recorder;
  WinnowClient *client;
  RunSettings settings;
  WinnowRunOptions options;
} Run;

static bool begin_run(Run *run, const Invocation *invocation, Error *err) {
  WinnowError error;
  double *seconds = &run->settings.timeout_seconds;
  if (command_timeout(seconds, &error))
    run->client = command_connect(invocation, (WinnowOptions){.timeout_seconds = *seconds}, &error);
  WinnowRun *begun =
      run->client ? winnow_begin_run_with_options(run->client, NULL, &run->options, &error) : NULL;
  if (!begun)
    return error_set(err, ERROR_IO, "%s", error.message);
  run->settings.relay = run->recorder.program;
  run->settings.socket = winnow_socket(run->client);
  run->settings.id = text_copy(run->arena, begun->id);
  winnow_free(begun);
  return true;
}

static const char *describe_counts(const WinnowSummary *summary, Arena *arena) {
  Buffer line = {.arena = arena};
  buffer_format(&line, "ran %s of %s", show_number(arena, summary->ran),
                show_count(arena, (uint64_t)summary->ran + summary->skipped, "test"));
  if (summary->shards)
    buffer_format(&line, " in shard %u/%u", summary->shard, summary->shards);
  if (summary->failed)
    buffer_format(&line, ", %s failed", show_number(arena, summary->failed));
  if (summary->skipped)
    buffer_format(&line, ", saved %s", show_duration(arena, summary->saved_micros));
  if (summary->left_out)
    buffer_format(&line, "; 'winnow select' left out %s", show_number(arena, summary->left_out));
  if (summary->in_other_shards)
    buffer_format(&line, "; other shards have %s", show_number(arena, summary->in_other_shards));
  if (summary->in_every_shard && summary->shards > 1)
    buffer_format(&line, "; every shard runs %s that cannot be skipped",
                  show_number(arena, summary->in_every_shard));
  return buffer_text(&line);
}

static void print_trust(const Run *run, const WinnowSummary *summary) {
  for (size_t i = 0; i < summary->miss_count; i++)
    print_note("%s", trust_describe_miss(summary->misses[i], run->arena));
  Trust trust = {summary->shadow,     run->options.audit_percent > 0,
                 summary->would_skip, summary->would_save_micros,
                 summary->audited,    summary->miss_count,
                 summary->unfinished};
  const char *found = trust_describe(trust, run->arena);
  if (found && summary->jvms)
    print_note("%s", found);
  if (summary->shards != run->options.shards || summary->shadow != run->options.shadow)
    print_note("warning: the daemon is too old for --shard and --shadow; see 'winnow stop'");
}

static const char *all_tests(const Run *run) {
  return run->options.shards > 1 ? "all tests of all shards" : "all tests";
}

static void print_summary(const WinnowSummary *summary, const char *note, Arena *arena) {
  if (summary->jvms || (summary->nothing_to_run && !note))
    print_note("%s%s%s", describe_counts(summary, arena), note ? "; " : "", note ? note : "");
  else if (note)
    print_note("%s", note);
  else if (summary->left_out)
    print_note("no test JVM was seen; 'winnow select' left out %s; if others ran, see 'winnow "
               "doctor'",
               show_count(arena, summary->left_out, "test"));
  else
    print_note("no test JVM was seen; if tests ran, see 'winnow doctor'");
}

static void end_run(const Run *run, const char *warning, const char *note) {
  if (warning && run->settings.timeout_seconds > TROUBLED_TIMEOUT_SECONDS)
    winnow_set_timeout(run->client, TROUBLED_TIMEOUT_SECONDS);
  WinnowError error;
  WinnowSummary *summary = winnow_end_run_with_remarks(run->client, warning, note, &error);
  if (summary && summary->failed && !warning)
    suspects_note_first(run->client, run->arena);
  if (summary)
    print_trust(run, summary);
  if (summary && !warning)
    print_summary(summary, note, run->arena);
  else
    print_note("warning: %s; %s run from that point on", warning ? warning : error.message,
               all_tests(run));
  winnow_free(summary);
}

static int run_with_recorder(const Run *run, const char *folder, char **command,
                             const sigset_t *signals) {
  java_options_add_agent(run->recorder.agent, folder, run->arena);
  int status;
  bool started = child_run(command, signals, &status);
  const char *warning = run_folder_first_line(folder, "warnings", run->arena);
  const char *note = run_folder_first_line(folder, "notes", run->arena);
  temporary_remove(folder);
  child_release_signals(signals);
  if (started)
    end_run(run, warning, note);
  return status;
}

static int run_without_recorder(const Run *run, const char *cause, char **command,
                                const sigset_t *signals) {
  print_note("warning: %s; %s run", cause, all_tests(run));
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

static int wrap(const Command *command, const Invocation *invocation) {
  Run run = {.arena = invocation->arena, .settings.timeout_seconds = PROMPT_TIMEOUT_SECONDS};
  Error err;
  if (!run_options_read(invocation, &run.options, &err))
    return usage_mistake(command, "%s", err.message);
  survive_broken_pipes();
  java_options_remove_agent(run.arena);
  bool begun = recorder_find(run.arena, &run.recorder, &err) && begin_run(&run, invocation, &err);
  sigset_t signals = child_hold_signals();
  const char *folder = begun ? run_folder_create(&run.settings, run.arena, &err) : NULL;
  return folder ? run_with_recorder(&run, folder, invocation->arguments, &signals)
                : run_without_recorder(&run, err.message, invocation->arguments, &signals);
}

static int run_wrapped(const Invocation *invocation) {
  return wrap(&run_command, invocation);
}

static int record_wrapped(const Invocation *invocation) {
  Invocation with_all = *invocation;
  with_all.all = true;
  return wrap(&record_command, &with_all);
}

const Command run_command = {
    .name = "run",
    .synopsis = "[--all | --shadow | --audit PERCENT] [--shard I/N [--plan FILE]] -- COMMAND...",
    .summary = "run a build, skipping the tests that no change affects",
    .description = "Runs COMMAND, such as 'mvn test' or './gradlew test'. In each JVM that runs\n"
                   "JUnit or TestNG, tests that no change affects are skipped, and the others are\n"
                   "recorded. If anything of winnow's fails, all tests run and one warning says\n"
                   "why. Exits with the status of COMMAND.\n"
                   "\n"
                   "Each test falls in exactly one shard, by the plan or else by its name's hash.\n"
                   "Give every shard the same command and plan. --shadow and --audit name each\n"
                   "miss: a test that would have been skipped, and failed.",
    .options = OPTION_ALL,
    .own_options = run_options,
    .fewest_arguments = 1,
    .most_arguments = INT_MAX,
    .wraps_command = true,
    .run = run_wrapped,
};

const Command record_command = {
    .name = "record",
    .synopsis = "[--shard I/N [--plan FILE]] -- COMMAND...",
    .summary = "run a build, recording its tests and skipping none",
    .description = "Runs COMMAND, and records each test that it runs. Skips none, so it suits a\n"
                   "full run, and a build that has a filter from 'winnow select'. Exits with the\n"
                   "status of COMMAND.",
    .own_options = record_options,
    .fewest_arguments = 1,
    .most_arguments = INT_MAX,
    .wraps_command = true,
    .run = record_wrapped,
};
