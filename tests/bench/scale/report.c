#include "report.h"

#include <stdio.h>

#include "base/file.h"
#include "base/text.h"
#include "bench.h"
#include "run.h"

// What is compared between two sizes.
typedef struct Summary {
  Figure snapshot, select, plan, changes;
  uint64_t recording_peak, asking_peak;
} Summary;

static void print_figure(const char *name, Figure figure, const char *floor, const char *target) {
  printf("%-36s %8.1f ms %6.2f x %-13s (CPU %8.1f ms, %6.2f x)  %s", name, figure.cost.wall * 1e3,
         figure.cost.wall / figure.floor.wall, floor, figure.cost.cpu * 1e3,
         figure.cost.cpu / figure.floor.cpu, target);
  if (figure.selected)
    printf("%s%zu tests run", *target ? "; " : "", figure.selected);
  printf("\n");
  (void)fflush(stdout);
}

static void print_select(Figure figure, const char *target) {
  print_figure("select, by a new daemon", (Figure){figure.warming, .floor = figure.floor}, "stat",
               "");
  print_figure("select, one method changed", figure, "stat", target);
}

static void print_memory(const char *name, uint64_t bytes) {
  printf("%-36s %8.1f MB  target 300\n", name, (double)bytes / 1e6);
}

static void print_heap(Bench *bench, uint64_t peak) {
  print_memory("heap, at most while asked", peak);
  print_memory("heap, at rest", bench_usage(bench).heap_bytes);
}

// Before the rounds of plans, each of which leaves a snapshot with no records.
static void print_store(Bench *bench) {
  Usage usage = bench_usage(bench);
  printf("%-36s %8.2f KB  target 4; %llu records\n", "store, for each record",
         (double)usage.store_bytes / (double)usage.records / 1e3,
         (unsigned long long)usage.records);
}

// A new daemon, so that what recording left in the allocator does not count again.
static Sampler *restart(Bench *bench, Arena *arena) {
  line_stop_daemon();
  bench_usage(bench);
  return sampler_start(bench->pid, arena);
}

static Summary report_one_snapshot(Bench *bench, Arena *arena) {
  const Model *model = bench->checkout->model;
  Summary summary;
  printf("%u classes and %u tests, recorded on one snapshot\n", model->class_count,
         model->test_count);
  summary.snapshot = bench_first_snapshot(bench);
  print_figure("first snapshot", summary.snapshot, "read and hash", "target 10");
  Sampler *sampler = sampler_start(bench->pid, arena);
  run_record(bench->checkout, bench->daemon, run_all_tests(model, arena));
  summary.recording_peak = sampler_stop(sampler);
  print_memory("heap, at most while recording", summary.recording_peak);
  print_store(bench);

  sampler = restart(bench, arena);
  summary.select = bench_select(bench, false);
  print_select(summary.select, "target 3");
  print_figure("select, the hottest method changed", bench_select(bench, true), "stat", "");
  summary.plan = bench_plan(bench);
  print_figure("a JVM's snapshot and plan", summary.plan, "stat", "");
  summary.changes = bench_changes(bench);
  print_figure("changes between two class folders", summary.changes, "read", "target 1");
  summary.asking_peak = sampler_stop(sampler);
  print_heap(bench, summary.asking_peak);
  return summary;
}

static void report_spread(Bench *bench, unsigned snapshots, Arena *arena) {
  printf("\nthe same, with the latest records on %u snapshots\n", snapshots);
  bench_spread(bench, snapshots - 1);
  print_store(bench);
  Sampler *sampler = restart(bench, arena);
  print_select(bench_select(bench, false), "target 15");
  print_figure("a JVM's snapshot and plan", bench_plan(bench), "stat", "");
  print_heap(bench, sampler_stop(sampler));
}

static void print_growth(const char *name, Figure small, Figure large) {
  printf("%-36s %8.2f x  (CPU %.2f x)  target 12\n", name, large.cost.wall / small.cost.wall,
         large.cost.cpu / small.cost.cpu);
}

static void report_growth(const Summary *small, const Summary *large) {
  printf("\nten times the project\n");
  print_growth("first snapshot", small->snapshot, large->snapshot);
  print_growth("select, one method changed", small->select, large->select);
  print_growth("a JVM's snapshot and plan", small->plan, large->plan);
  print_growth("changes between two class folders", small->changes, large->changes);
  printf("%-36s %8.2f x  target 12\n", "heap, at most while recording",
         (double)large->recording_peak / (double)small->recording_peak);
  printf("%-36s %8.2f x  target 12\n", "heap, at most while asked",
         (double)large->asking_peak / (double)small->asking_peak);
}

static Summary report_size(const Settings *settings, uint32_t classes, unsigned snapshots) {
  Arena *arena = arena_new();
  const char *folder = path_join(arena, settings->folder, text_format(arena, "%u", classes));
  Bench *bench = bench_new(folder, settings->programs, classes, settings->rounds, arena);
  Summary summary = report_one_snapshot(bench, arena);
  if (snapshots > 1)
    report_spread(bench, snapshots, arena);
  line_stop_daemon();
  arena_free(arena);
  return summary;
}

void report_all(const Settings *settings) {
  Summary small = report_size(settings, settings->classes, settings->snapshots);
  if (!settings->tenfold)
    return;
  printf("\n");
  Summary large = report_size(settings, 10 * settings->classes, 1);
  report_growth(&small, &large);
}
