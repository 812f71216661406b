#include "replay/walk.h"

#include "base/clock.h"
#include "base/text.h"
#include "command.h"
#include "print.h"
#include "replay/job.h"
#include "replay/turn.h"
#include "replay/work.h"

typedef struct Walk {
  const Replay *replay;
  size_t commit;
  bool has_run;         // For this commit, since the command was started.
  size_t timed_commits; // Those whose runs have taken `micros`.
  uint64_t micros;
} Walk;

static void announce(const Walk *walk, Lane lane, Arena *arena) {
  const Commits *commits = &walk->replay->commits;
  const Commit *commit = &commits->items[walk->commit];
  const char *place =
      walk->commit ? text_format(arena, "%zu/%zu", walk->commit, commits->count - 1) : "start";
  const char *left = "";
  if (walk->timed_commits)
    left = text_format(
        arena, " (about %s left)",
        show_duration(arena, walk->micros / walk->timed_commits * (commits->count - walk->commit)));
  if (!walk->has_run)
    print_note("[%s] %.10s %s%s", place, commit->id, git_subject(commit, arena), left);
  print_note("  %s run", lane_names[lane]);
}

static int fail_to_start(const Walk *walk, Lane lane, const json_t *result, Arena *arena) {
  const char *warning = json_string_value(json_object_get(result, "warning"));
  if (warning)
    print_note("warning: %s", warning);
  print_note("cannot start from %.10s: %s; see %s", walk->replay->commits.items[0].id,
             turn_problem(result), work_log(walk->replay, 0, lane, arena));
  return EXIT_BUILD_FAILED;
}

static int run_in_lane(Walk *walk, Lane lane, const json_t *full, Arena *arena) {
  announce(walk, lane, arena);
  walk->has_run = true;
  json_t *result;
  Error err;
  int status = EXIT_OK;
  bool ok = turn_take(walk->replay, walk->commit, lane, full, &result, &err);
  if (ok && walk->commit == 0 && turn_problem(result))
    status = fail_to_start(walk, lane, result, arena);
  else if (!ok || !work_write_result(walk->replay, walk->commit, lane, result, arena, &err))
    status = command_fail_locally(&err);
  else
    turn_settle(walk->replay, arena);
  json_decref(result);
  return job_interruption() ? job_interruption() : status;
}

static int run_in_lanes(Walk *walk, Arena *arena) {
  const json_t *full = NULL;
  for (Lane lane = 0; lane < LANE_COUNT; lane++) {
    if (!walk->replay->has_lane[lane])
      continue;
    const json_t *result = work_read_result(walk->replay, walk->commit, lane, arena);
    int status = result ? EXIT_OK : run_in_lane(walk, lane, full, arena);
    if (status)
      return status;
    result = result ? result : work_read_result(walk->replay, walk->commit, lane, arena);
    if (lane <= LANE_SELECTED && turn_problem(result))
      break;
    full = full ? full : result;
  }
  return EXIT_OK;
}

static void note_row(const Row *row, Arena *arena) {
  const double *tests = row->values[MEASURE_TESTS], *wall = row->values[MEASURE_WALL_TIME];
  if (row->problem)
    print_note("  not measured: %s", row->problem);
  else
    print_note("  selected %s of %s, and took %.1f s against %.1f s",
               figures_show(MEASURE_TESTS, tests[WAY_SELECTED], arena),
               show_count(arena, (uint64_t)tests[WAY_FULL], "test"), wall[WAY_SELECTED],
               wall[WAY_FULL]);
  LIST_EACH (warning, row->warnings)
    print_note("  warning: %s", *warning);
  LIST_EACH (miss, row->misses)
    print_note("  miss: %s", *miss);
}

int walk_commits(const Replay *replay, Arena *arena, Figures *out) {
  *out = (Figures){.replay = replay};
  for (Walk walk = {.replay = replay}; walk.commit < replay->commits.count; walk.commit++) {
    Arena *scratch = arena_new();
    int64_t start = clock_micros();
    walk.has_run = false;
    int status = run_in_lanes(&walk, scratch);
    arena_free(scratch);
    if (status)
      return status;
    if (walk.commit == 0)
      continue;
    Row row = figures_of_commit(replay, walk.commit, arena);
    figures_add(out, row, arena);
    if (walk.has_run)
      note_row(&row, arena);
    if (walk.has_run && !row.problem) {
      walk.timed_commits++;
      walk.micros += (uint64_t)(clock_micros() - start);
    }
  }
  return EXIT_OK;
}
