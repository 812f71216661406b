// replay.c: `winnow replay`.
#include "replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "command.h"
#include "java_options.h"
#include "output.h"
#include "print.h"
#include "recorder.h"
#include "replay/history.h"
#include "replay/report.h"
#include "replay/walk.h"
#include "replay/work.h"
#include "server/wire/deadline.h"
#include "usage.h"

static const Option options[] = {
    {.name = "path", .value = "PATH", .help = "only commits that change PATH; may be repeated"},
    {.name = "setup", .value = "SHELL", .help = "run this after each checkout, untimed"},
    {.name = "plain", .value = "", .help = "also time COMMAND without winnow"},
    {.name = "peer", .value = "SHELL", .help = "also time this, such as another selector"},
    {.name = "timeout", .value = "SECONDS", .help = "give up on a run that takes longer"},
    {.name = "work", .value = "FOLDER", .help = "keep the clones and results here"},
    {.name = "keep-stores", .value = "", .help = "also keep the store as each commit found it"},
    {.name = "clean", .value = "", .help = "remove the work folder once the report is written"},
    {0}};

static int read_usage(const Invocation *invocation, Replay *replay) {
  const char *range = invocation->arguments[0], *limit = command_option(invocation, "timeout");
  if (!strstr(range, ".."))
    return usage_mistake(&replay_command, "'%s' is not a range, such as HEAD~20..HEAD", range);
  if (!invocation->build)
    return usage_mistake(&replay_command, "the command to run is missing, as in '-- mvn test'");
  for (const Option *option = options; option->name; option++) {
    TextList values = command_option_values(invocation, option->name);
    if (*option->value && text_list_has(&values, ""))
      return usage_mistake(&replay_command, "the value of --%s is empty", option->name);
  }
  *replay = (Replay){.command = invocation->build,
                     .setup = command_option(invocation, "setup"),
                     .peer = command_option(invocation, "peer"),
                     .has_lane = {[LANE_FULL] = true, [LANE_SELECTED] = true},
                     .keeps_stores = command_option(invocation, "keep-stores")};
  replay->has_lane[LANE_PLAIN] = command_option(invocation, "plain");
  replay->has_lane[LANE_PEER] = replay->peer;
  if (limit && !(seconds_parse(limit, &replay->limit_seconds) && replay->limit_seconds > 0))
    return usage_mistake(&replay_command, "'%s' is not a positive number of seconds", limit);
  return EXIT_OK;
}

// Better found now than after hours.
static bool check_output(const char *path, Arena *arena, Error *err) {
  const char *folder =
      path ? path_parent(arena, path_join(arena, path_real(arena, "."), path)) : ".";
  return folder_exists(folder) ||
         error_set(err, ERROR_BAD_INPUT, "cannot write '%s': there is no such folder", path);
}

static bool prepare(const Invocation *invocation, Replay *replay, Error *err) {
  Arena *arena = invocation->arena;
  Recorder recorder;
  if (!git_find_repository(arena, &replay->repository, err) ||
      !history_find(invocation->arguments[0], command_option_values(invocation, "path"), arena,
                    &replay->commits, err) ||
      !git_forget_repository(arena, err) || !recorder_find(arena, &recorder, err))
    return false;
  replay->program = recorder.program;
  java_options_remove_agent(arena);
  // No daemon of ours has a reason to wait, and after SIGKILL nobody is left to stop it.
  setenv("WINNOW_IDLE_SECONDS", "10", true);
  return work_open(replay, command_option(invocation, "work"), arena, err) &&
         check_output(invocation->output, arena, err);
}

static Bytes report(const Figures *figures, Format format, Arena *arena) {
  if (format == FORMAT_JSON)
    return report_json(figures, arena);
  return format == FORMAT_SVG ? report_chart(figures, arena) : report_table(figures, arena);
}

static int run(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  Replay replay = {0};
  Figures figures;
  Error err;
  int status = read_usage(invocation, &replay);
  if (status)
    return status;
  if (!prepare(invocation, &replay, &err))
    return command_fail_locally(&err);
  print_note("replaying %s in %s", show_count(arena, replay.commits.count - 1, "commit"),
             replay.folder);
  status = walk_commits(&replay, arena, &figures);
  if (!status)
    status = output_write(invocation->output, report(&figures, invocation->format, arena), arena);
  if (status)
    return status;
  if (fflush(stdout) == 0 && command_option(invocation, "clean"))
    work_remove(&replay, arena);
  size_t misses = figures.total.misses.count;
  print_note("measured %s of %s; %s miss%s", show_number(arena, figures.measured),
             show_count(arena, figures.rows.count, "commit"), show_number(arena, misses),
             misses == 1 ? "" : "es");
  if (misses)
    return EXIT_MISSED;
  return figures.measured ? EXIT_OK : EXIT_BUILD_FAILED;
}

const Command replay_command = {
    .name = "replay",
    .synopsis = "[OPTION...] RANGE -- COMMAND...",
    .summary = "measure what selection would have saved and missed on past commits",
    .description =
        "Runs COMMAND on each commit of RANGE, in full and under selection, in scratch\n"
        "clones with stores of their own. Follows first parents, the oldest first:\n"
        "\n"
        "  winnow replay --path src/main HEAD~40..HEAD -- mvn test\n"
        "\n"
        "Reports tests, test time, wall time and misses: tests that failed in the full run\n"
        "and were skipped. Also tells what selection by class, and by method without\n"
        "proofs, would have run. The same command resumes, or gives another format.\n"
        "\n"
        "Exits with 12 if there is a miss, and 9 if the starting point or every commit\n"
        "fails to build.",
    .options = OPTION_FORMAT | OPTION_OUTPUT,
    .own_options = options,
    .formats = "text json svg",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .takes_build = true,
    .run = run,
};
