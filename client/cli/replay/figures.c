#include "replay/figures.h"

#include <math.h>

#include "base/table.h"
#include "base/text.h"
#include "print.h"
#include "replay/turn.h"
#include "replay/work.h"

const Name measure_names[MEASURE_COUNT] = {
    {"tests", "tests"}, {"test_seconds", "test time (s)"}, {"wall_seconds", "wall time (s)"}};

const Name way_names[WAY_COUNT] = {{"full", "full"},           {"by_class", "by class"},
                                   {"no_proofs", "no proofs"}, {"selected", "selected"},
                                   {"plain", "plain"},         {"peer", "peer"}};

static const Way way_of_lane[LANE_COUNT] = {WAY_FULL, WAY_SELECTED, WAY_PLAIN, WAY_PEER};

static const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static const char *key_of(const json_t *test, Arena *arena) {
  return text_format(arena, "%s\n%s", text_at(test, "suite"), text_at(test, "test"));
}

static bool is_skip(const json_t *decision) {
  return json_is_false(json_object_get(decision, "run"));
}

static void count(Row *row, Way way, double runs, double seconds) {
  row->values[MEASURE_TESTS][way] += runs;
  row->values[MEASURE_TEST_TIME][way] += runs * seconds;
}

// Every way is charged the durations of the full run, so that none gains from a quieter moment.
static void count_tests(Row *row, const json_t *full, const json_t *selected, Arena *scratch,
                        Arena *arena) {
  Table skipped = {0};
  size_t i;
  json_t *test;
  json_array_foreach(json_object_get(selected, "tests"), i, test) {
    if (is_skip(test))
      table_add(scratch, &skipped, key_of(test, scratch));
  }
  for (Way way = WAY_FULL; way <= WAY_SELECTED; way++)
    row->values[MEASURE_TESTS][way] = row->values[MEASURE_TEST_TIME][way] = 0;
  json_array_foreach(json_object_get(full, "tests"), i, test) {
    double seconds = json_number_value(json_object_get(test, "seconds"));
    bool is_skipped = table_has(&skipped, key_of(test, scratch));
    bool failed = json_is_true(json_object_get(test, "failed"));
    count(row, WAY_FULL, 1, seconds);
    count(row, WAY_SELECTED, !is_skipped, seconds);
    for (Way way = WAY_BY_CLASS; way <= WAY_NO_PROOFS; way++) {
      const json_t *decision = json_object_get(test, way_names[way].key);
      count(row, way, decision ? (double)!is_skip(decision) : (double)NAN, seconds);
    }
    row->failed += failed;
    if (failed && is_skipped)
      LIST_PUSH(arena, &row->misses, text_copy(arena, text_at(test, "test")));
  }
  text_list_sort(&row->misses);
}

static void add_run(Row *row, Lane lane, const json_t *result, const char *log, Arena *arena) {
  const char *problem = turn_problem(result), *warning = text_at(result, "warning");
  if (*warning)
    LIST_PUSH(arena, &row->warnings, text_format(arena, "%s run: %s", lane_names[lane], warning));
  if (!problem) {
    row->values[MEASURE_WALL_TIME][way_of_lane[lane]] =
        json_number_value(json_object_get(result, "wall_seconds"));
    return;
  }
  problem = text_format(arena, "%s run: %s; see %s", lane_names[lane], problem, log);
  if (lane <= LANE_SELECTED)
    row->problem = problem;
  else
    LIST_PUSH(arena, &row->warnings, problem);
}

static void forget_values(Row *row) {
  for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
    for (Way way = 0; way < WAY_COUNT; way++)
      row->values[measure][way] = NAN;
}

Row figures_of_commit(const Replay *replay, size_t commit, Arena *arena) {
  Arena *scratch = arena_new();
  Row row = {.commit = &replay->commits.items[commit]};
  const json_t *results[LANE_COUNT];
  forget_values(&row);
  for (Lane lane = 0; lane < LANE_COUNT; lane++)
    if ((results[lane] = work_read_result(replay, commit, lane, scratch)))
      add_run(&row, lane, results[lane], work_log(replay, commit, lane, scratch), arena);
  if (row.problem)
    forget_values(&row);
  else
    count_tests(&row, results[LANE_FULL], results[LANE_SELECTED], scratch, arena);
  arena_free(scratch);
  return row;
}

void figures_add(Figures *figures, Row row, Arena *arena) {
  LIST_PUSH(arena, &figures->rows, row);
  if (row.problem)
    return;
  Row *total = &figures->total;
  figures->measured++;
  total->failed += row.failed;
  LIST_EACH (miss, row.misses)
    LIST_PUSH(arena, &total->misses, *miss);
  for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
    for (Way way = 0; way < WAY_COUNT; way++)
      total->values[measure][way] += row.values[measure][way];
}

bool figures_has(const Figures *figures, Measure measure, Way way) {
  if (measure != MEASURE_WALL_TIME)
    return way <= WAY_SELECTED;
  for (Lane lane = 0; lane < LANE_COUNT; lane++)
    if (way_of_lane[lane] == way)
      return figures->replay->has_lane[lane];
  return false;
}

double figures_ratio(const Figures *figures, Measure measure, Way way, Way divisor) {
  double above = 0, below = 0;
  LIST_EACH (row, figures->rows) {
    const double *values = row->values[measure];
    if (!isnan(values[way]) && !isnan(values[divisor])) {
      above += values[way];
      below += values[divisor];
    }
  }
  return below > 0 ? above / below : NAN;
}

const char *figures_show(Measure measure, double value, Arena *arena) {
  if (isnan(value))
    return "-";
  return measure == MEASURE_TESTS ? show_number(arena, (uint64_t)value)
                                  : text_format(arena, "%.1f", value);
}
