#include "bench.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "bytecode.h"
#include "fail.h"
#include "floors.h"
#include "run.h"

// The daemon trusts no time stamp younger than 50 ms, and a build takes longer than that.
enum { SETTLING_MICROS = 100 * 1000, SNAPSHOT_ROUNDS = 3 };

typedef struct Tally {
  Arena *arena;
  CostList costs, floors, selected;
  Cost warming;
} Tally;

static void tally_add(Tally *tally, Cost cost, Cost floor, size_t selected) {
  LIST_PUSH(tally->arena, &tally->costs, cost);
  LIST_PUSH(tally->arena, &tally->floors, floor);
  LIST_PUSH(tally->arena, &tally->selected, (Cost){.wall = (double)selected});
}

static Figure tally_end(const Tally *tally) {
  Figure figure = {gauge_median(tally->costs), gauge_median(tally->floors), tally->warming,
                   (size_t)gauge_median(tally->selected).wall};
  arena_free(tally->arena);
  return figure;
}

Bench *bench_new(const char *folder, const char *programs, uint32_t class_count, unsigned rounds,
                 Arena *arena) {
  Bench *bench = ARENA_NEW(arena, Bench);
  Error err;
  if (folder_exists(folder))
    fail("'%s' exists already", folder);
  fail_unless(folder_create(folder, &err), &err);
  bench->folder = path_real(arena, folder);
  bench->checkout =
      checkout_new(model_new(class_count, arena), path_join(arena, bench->folder, "project"));
  bench->winnow = path_join(arena, path_real(arena, programs), "winnow");
  bench->daemon = path_join(arena, path_real(arena, programs), "winnowd");
  bench->rounds = rounds;
  setenv("WINNOW_HOME", path_join(arena, bench->folder, "home"), true);
  setenv("WINNOW_MAX_SIZE", "1000G", true);
  (void)atexit(line_stop_daemon); // Only now is it sure to be the benchmark's own.
  checkout_write(bench->checkout);
  usleep(SETTLING_MICROS);
  return bench;
}

Usage bench_usage(Bench *bench) {
  Arena *arena = arena_new();
  const Winnow__Status *status = line_ask(line_open(bench->daemon, arena), REQUEST(STATUS),
                                          MESSAGE_NEW(arena, status_request), arena)
                                     ->status;
  Usage usage = {status->metrics->heap_bytes, status->store_bytes, status->records};
  bench->pid = (pid_t)status->pid;
  arena_free(arena);
  return usage;
}

static TextList joined(TextList first, TextList second, Arena *arena) {
  TextList both = {0};
  for (size_t i = 0; i < first.count + second.count; i++)
    LIST_PUSH(arena, &both, i < first.count ? first.items[i] : second.items[i - first.count]);
  return both;
}

static void restart_empty(Bench *bench, Arena *arena) {
  line_stop_daemon();
  unlink(path_join(arena, bench->folder, "home/store/data.mdb"));
  unlink(path_join(arena, bench->folder, "home/store/lock.mdb"));
  if (bench_usage(bench).store_bytes > 1 << 20)
    fail("the store is not empty");
}

Figure bench_first_snapshot(Bench *bench) {
  const Checkout *checkout = bench->checkout;
  Tally tally = {.arena = arena_new()};
  TextList files = joined(checkout->class_files, checkout->source_files, tally.arena);
  for (unsigned round = 0; round < bench->rounds && round < SNAPSHOT_ROUNDS; round++) {
    Arena *arena = arena_new();
    restart_empty(bench, arena);
    Run run = run_begin(checkout, bench->daemon, true, arena);
    Line *line = line_open(bench->daemon, arena);
    Cost floor = floor_read_and_hash(files), start = gauge_start(bench->pid);
    line_read(line_exchange(line, run_opening(&run)), arena);
    tally_add(&tally, gauge_stop(bench->pid, start), floor, 0);
    arena_free(arena);
  }
  return tally_end(&tally);
}

void bench_spread(Bench *bench, unsigned snapshots) {
  Model *model = bench->checkout->model;
  for (unsigned snapshot = 1; snapshot <= snapshots; snapshot++) {
    Arena *arena = arena_new();
    Edit edit = edit_at_random(model, &bench->random);
    checkout_edit(bench->checkout, edit, 1);
    IdList tests = {0}, reached = edit.branch->tests;
    for (uint32_t test = 0, next = 0; test < model->test_count; test++) {
      bool is_reached = next < reached.count && reached.items[next] == test;
      next += is_reached;
      if (is_reached || test / TESTS_PER_CLASS % (snapshots + 1) == snapshot)
        LIST_PUSH(arena, &tests, test);
    }
    run_record(bench->checkout, bench->daemon, tests);
    arena_free(arena);
  }
}

// Runs winnow in the checkout. `arguments` start with the program and end in NULL.
static const char *run_winnow(const Bench *bench, const char *const *arguments, Cost *cost,
                              Arena *arena) {
  const char *output = path_join(arena, bench->folder, "output");
  const char *errors = path_join(arena, bench->folder, "errors");
  unlink(output); // Or ext4 would flush the file that is truncated.
  unlink(errors);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, bench->checkout->root);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors, O_WRONLY | O_CREAT, 0600);
  pid_t child;
  int status = -1;
  Cost start = gauge_start(bench->pid);
  if (posix_spawn(&child, arguments[0], &actions, NULL, (char **)arguments, environ) != 0)
    fail("cannot run '%s'", arguments[0]);
  waitpid(child, &status, 0);
  *cost = gauge_stop(bench->pid, start);
  posix_spawn_file_actions_destroy(&actions);
  Bytes text;
  Error err;
  fail_unless(file_read(status ? errors : output, arena, &text, &err), &err);
  if (status)
    fail("winnow %s failed: %s", arguments[1], (const char *)text.data);
  return (const char *)text.data;
}

static void check_selected(const Model *model, Edit edit, TextList selected, Arena *arena) {
  TextList expected = {0};
  LIST_EACH (test, edit.branch->tests)
    LIST_PUSH(arena, &expected, model_test_name(model, *test, arena));
  text_list_sort(&expected);
  text_list_sort(&selected);
  for (size_t i = 0; i < expected.count || i < selected.count; i++) {
    int order = i == selected.count   ? -1
                : i == expected.count ? 1
                                      : strcmp(expected.items[i], selected.items[i]);
    if (order < 0)
      fail("%s reaches the edit, and was skipped", expected.items[i]);
    if (order > 0)
      fail("%s does not reach the edit, and was selected", selected.items[i]);
  }
}

static TextList ask_select(Bench *bench, Cost *cost, Arena *arena) {
  const char *arguments[] = {bench->winnow, "select", NULL};
  char *rest = text_copy(arena, run_winnow(bench, arguments, cost, arena));
  TextList tests = {0};
  while (*rest)
    LIST_PUSH(arena, &tests, strsep(&rest, "\n"));
  return tests;
}

static TextList ask_plan(Bench *bench, Cost *cost, Arena *arena) {
  Run run = run_begin(bench->checkout, bench->daemon, false, arena);
  Line *line = line_open(bench->daemon, arena);
  FrameList frames = run_plans(&run, run_all_tests(bench->checkout->model, arena));
  Cost start = gauge_start(bench->pid);
  line_read(line_exchange(line, run_opening(&run)), arena);
  LIST_EACH (frame, frames) {
    *frame = line_exchange(line, *frame);
    if (frame < frames.items + frames.count - 1)
      *frame = bytes_copy(arena, frame->data, frame->size);
  }
  *cost = gauge_stop(bench->pid, start);
  TextList tests = {0};
  LIST_EACH (frame, frames) {
    const Winnow__Selection *selection = line_read(*frame, arena)->selection;
    for (size_t i = 0; i < selection->n_decisions; i++)
      if (selection->decisions[i]->run)
        LIST_PUSH(arena, &tests, selection->decisions[i]->test);
  }
  return tests;
}

typedef TextList Asker(Bench *bench, Cost *cost, Arena *arena);

// Round 0 warms the daemon, and does not count.
static Figure time_selection(Bench *bench, Asker *ask, bool of_hottest) {
  Checkout *checkout = bench->checkout;
  Tally tally = {.arena = arena_new()};
  for (unsigned round = 0; round <= bench->rounds; round++) {
    Arena *arena = arena_new();
    Edit edit = of_hottest ? edit_of_hottest(checkout->model)
                           : edit_at_random(checkout->model, &bench->random);
    int amount = 1 + (int)model_random(&bench->random, 10000);
    checkout_edit(checkout, edit, amount);
    usleep(SETTLING_MICROS);
    Cost floor = floor_stat(checkout->class_files), cost;
    check_selected(checkout->model, edit, ask(bench, &cost, arena), arena);
    if (round)
      tally_add(&tally, cost, floor, edit.branch->tests.count);
    else
      tally.warming = cost;
    checkout_edit(checkout, edit, -amount);
    arena_free(arena);
  }
  return tally_end(&tally);
}

Figure bench_select(Bench *bench, bool of_hottest) {
  return time_selection(bench, ask_select, of_hottest);
}

Figure bench_plan(Bench *bench) {
  return time_selection(bench, ask_plan, false);
}

static void check_changes(const Model *model, Edit edit, const char *json, Arena *arena) {
  const char *class = text_replace(arena, model->names[edit.method / SLOTS], "/", ".");
  const char *subject =
      text_format(arena, "\"%s.%s(int)\"", class, model_slot_name(edit.method % SLOTS));
  const char *first = strstr(json, "\"kind\"");
  if (!first || strstr(first + 1, "\"kind\"") || !strstr(json, "\"CM\"") ||
      !strstr(json, "\"diverging\"") || !strstr(json, subject))
    fail("the only change is a diverging CM of %s, but winnow says %s", subject, json);
}

static void edit_copy(Model *model, TextList copies, Edit edit, int amount, Arena *arena) {
  uint32_t class = edit.method / SLOTS;
  edit.branch->constant = (uint16_t)(edit.branch->constant + amount);
  checkout_write_file(copies.items[class], bytecode_of(model, class, arena));
}

Figure bench_changes(Bench *bench) {
  Model *model = bench->checkout->model;
  Tally tally = {.arena = arena_new()};
  const char *old = path_join(tally.arena, bench->folder, "old-classes");
  const char *new = path_join(tally.arena, bench->folder, "new-classes");
  TextList copies = checkout_copy_classes(bench->checkout, new);
  TextList files = joined(checkout_copy_classes(bench->checkout, old), copies, tally.arena);
  const char *arguments[] = {bench->winnow, "changes", "--format", "json", old, new, NULL};
  for (unsigned round = 0; round <= bench->rounds; round++) {
    Arena *arena = arena_new();
    Edit edit = edit_at_random(model, &bench->random);
    edit_copy(model, copies, edit, 1, arena);
    usleep(SETTLING_MICROS);
    Cost floor = floor_read(files), cost;
    check_changes(model, edit, run_winnow(bench, arguments, &cost, arena), arena);
    if (round)
      tally_add(&tally, cost, floor, 0);
    edit_copy(model, copies, edit, -1, arena);
    arena_free(arena);
  }
  return tally_end(&tally);
}
