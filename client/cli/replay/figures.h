// figures.h: the results of the runs, summed up for each commit and for all.
#pragma once

#include "replay/replay.h"

typedef enum Measure { MEASURE_TESTS, MEASURE_TEST_TIME, MEASURE_WALL_TIME, MEASURE_COUNT } Measure;

// The yardsticks never run, and so have no wall time. The last two have nothing else.
typedef enum Way {
  WAY_FULL,
  WAY_BY_CLASS,
  WAY_NO_PROOFS,
  WAY_SELECTED,
  WAY_PLAIN,
  WAY_PEER,
  WAY_COUNT
} Way;

typedef struct Name {
  const char *key, *label; // For JSON, and for people.
} Name;

extern const Name measure_names[MEASURE_COUNT], way_names[WAY_COUNT];

typedef struct Row {
  const Commit *commit;                    // NULL for the total.
  const char *problem;                     // Why the commit is not measured, or NULL.
  double values[MEASURE_COUNT][WAY_COUNT]; // Counts or seconds; NAN for what is unknown.
  size_t failed;                           // In the full run.
  TextList misses, warnings;
} Row;

typedef struct Figures {
  const Replay *replay;
  LIST(Row) rows;
  Row total; // Of the measured commits. What is unknown for one of them is unknown here.
  size_t measured;
} Figures;

// From the work folder, once the commit's runs have been made.
Row figures_of_commit(const Replay *replay, size_t commit, Arena *arena);
void figures_add(Figures *figures, Row row, Arena *arena);

// Whether the replay has that column at all.
bool figures_has(const Figures *figures, Measure measure, Way way);

// Of the sums over the commits for which both are known; NAN if the divisor is 0.
double figures_ratio(const Figures *figures, Measure measure, Way way, Way divisor);

const char *figures_show(Measure measure, double value, Arena *arena); // 1,558 or 41.2
