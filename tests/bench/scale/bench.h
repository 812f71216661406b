// bench.h: the measurements on one generated project. Each checks every answer that it times.
#pragma once

#include "checkout.h"
#include "gauge.h"

typedef struct Bench {
  Checkout *checkout;
  const char *folder;          // Holds the checkout and the daemon's home.
  const char *winnow, *daemon; // The programs.
  unsigned rounds;             // Each figure is the median of so many.
  uint64_t random;
  pid_t pid; // The daemon's.
} Bench;

typedef struct Figure {
  Cost cost, floor;
  Cost warming;    // Of a selection: the round before those that count.
  size_t selected; // The median number of tests that had to run, where that applies.
} Figure;

// Generates the project in `folder`, which must be new, and sets WINNOW_HOME.
Bench *bench_new(const char *folder, const char *programs, uint32_t class_count, unsigned rounds,
                 Arena *arena);

// A new daemon with an empty store takes a snapshot. The last one is left running.
Figure bench_first_snapshot(Bench *bench);

// Makes that many more snapshots, each one edit on from the last. Each records the tests that its
// edit reaches, and an equal share of all test classes.
void bench_spread(Bench *bench, unsigned snapshots);

// Each round makes another edit, asks once, and takes the edit back. So the daemon is warm, but has
// never seen that question.
Figure bench_select(Bench *bench, bool of_hottest);
Figure bench_plan(Bench *bench); // The snapshot and the plan that a test JVM asks for.
Figure bench_changes(Bench *bench);

typedef struct Usage {
  uint64_t heap_bytes, store_bytes, records;
} Usage;
Usage bench_usage(Bench *bench);
