// stats.c: `winnow stats`.
#include <stdlib.h>

#include "encode.h"
#include "explain/enquiry.h"
#include "explain/json.h"
#include "explain/trust.h"
#include "explain/words.h"
#include "print.h"

enum { RUNS_SHOWN = 10 };

typedef struct Cost {
  Winnow__Decision__Cause cause;
  uint64_t tests, micros;
} Cost;

typedef struct Totals {
  uint64_t ran, skipped, saved_micros, spent_micros;
  Trust trust;
  LIST(Cost) costs; // The greatest first.
} Totals;

static int costliest_first(const void *left, const void *right) {
  const Cost *a = left, *b = right;
  return a->micros != b->micros ? (a->micros > b->micros ? -1 : 1) : (int)a->cause - (int)b->cause;
}

static void add_cost(Totals *totals, const Winnow__Stats__Cost *cost, Arena *arena) {
  size_t i = 0;
  while (i < totals->costs.count && totals->costs.items[i].cause != cost->cause)
    i++;
  if (i == totals->costs.count)
    LIST_PUSH(arena, &totals->costs, (Cost){.cause = cost->cause});
  totals->costs.items[i].tests += cost->tests;
  totals->costs.items[i].micros += cost->duration_micros;
  totals->spent_micros += cost->duration_micros;
}

static Totals sum_up(Winnow__Stats__PastRun *const *runs, size_t count, Arena *arena) {
  Totals totals = {0};
  for (size_t i = 0; i < count; i++) {
    const Winnow__RunSummary *summary = runs[i]->summary;
    totals.ran += summary ? summary->ran : 0;
    totals.skipped += summary ? summary->skipped : 0;
    totals.saved_micros += summary ? summary->saved_micros : 0;
    trust_add(&totals.trust, summary);
    for (size_t j = 0; j < runs[i]->n_causes; j++)
      add_cost(&totals, runs[i]->causes[j], arena);
  }
  if (totals.costs.count)
    qsort(totals.costs.items, totals.costs.count, sizeof(Cost), costliest_first);
  return totals;
}

static void print_runs(const Winnow__Stats *stats, Arena *arena) {
  print_styled(STYLE_HEADING, "%-20s  %8s  %8s  %12s  %s", "latest runs", "ran", "skipped", "saved",
               "chief cause");
  for (size_t i = stats->n_runs > RUNS_SHOWN ? stats->n_runs - RUNS_SHOWN : 0; i < stats->n_runs;
       i++) {
    Totals run = sum_up(&stats->runs[i], 1, arena);
    print_line("%-20s  %8s  %8s  %12s  %s", show_time(arena, stats->runs[i]->time_micros),
               show_number(arena, run.ran), show_number(arena, run.skipped),
               show_duration(arena, run.saved_micros),
               run.costs.count ? words_of_cause(run.costs.items->cause, arena) : "-");
  }
}

static void print_trust(const Winnow__Stats *stats, Trust trust, Arena *arena) {
  const char *found = trust_describe(trust, arena);
  if (found)
    print_line("%s", found);
  for (size_t i = 0; i < stats->n_runs; i++) {
    const Winnow__RunSummary *summary = stats->runs[i]->summary;
    for (size_t j = 0; summary && j < summary->n_misses; j++)
      print_styled(STYLE_ALARM, "%s  %s", show_time(arena, stats->runs[i]->time_micros),
                   trust_describe_miss(summary->misses[j], arena));
  }
}

static void print_text(const Winnow__Stats *stats, const Totals *all, Arena *arena) {
  if (!stats->n_runs) {
    print_note("no run of this project has decided on any test yet; see 'winnow run --help'");
    return;
  }
  print_styled(STYLE_HEADING, "In %s, %s of %s were skipped, which saved %s: %s of the test time",
               show_count(arena, stats->n_runs, "run"), show_number(arena, all->skipped),
               show_count(arena, all->ran + all->skipped, "test"),
               show_duration(arena, all->saved_micros),
               show_share(arena, all->saved_micros, all->saved_micros + all->spent_micros));
  print_trust(stats, all->trust, arena);
  print_line("%s", "");
  print_styled(STYLE_HEADING, "%-20s  %8s  %12s  %6s", "why tests ran", "tests", "time", "share");
  LIST_EACH (cost, all->costs)
    print_line("%-20s  %8s  %12s  %6s", words_of_cause(cost->cause, arena),
               show_number(arena, cost->tests), show_duration(arena, cost->micros),
               show_share(arena, cost->micros, all->spent_micros));
  print_line("%s", "");
  print_runs(stats, arena);
}

static void print_json(const Winnow__Stats *stats, const Totals *all, Arena *arena) {
  json_t *causes = json_array();
  LIST_EACH (cost, all->costs)
    json_array_append_new(causes,
                          json_pack("{ss sI so}", "cause", words_of_cause(cost->cause, arena),
                                    "tests", (json_int_t)cost->tests, "duration_seconds",
                                    encode_seconds(cost->micros)));
  json_t *object =
      json_pack("{sI sI so so so}", "ran", (json_int_t)all->ran, "skipped",
                (json_int_t)all->skipped, "saved_seconds", encode_seconds(all->saved_micros),
                "spent_seconds", encode_seconds(all->spent_micros), "causes", causes);
  json_object_update_new(object, json_pack("{sI so sI sI}", "would_skip",
                                           (json_int_t)all->trust.would_skip, "would_save_seconds",
                                           encode_seconds(all->trust.would_save_micros), "audited",
                                           (json_int_t)all->trust.audited, "missed",
                                           (json_int_t)all->trust.missed));
  json_object_update_new(object, json_of_message(stats));
  encode_print(object);
}

static int run(const Invocation *invocation) {
  WinnowError error;
  const Winnow__Response *response = enquiry_ask(invocation, TOPIC_STATS, &error);
  if (!response)
    return command_fail(&error);
  const Winnow__Stats *stats = response->stats;
  Totals all = sum_up(stats->runs, stats->n_runs, invocation->arena);
  (invocation->format == FORMAT_JSON ? print_json : print_text)(stats, &all, invocation->arena);
  return EXIT_OK;
}

const Command stats_command = {
    .name = "stats",
    .synopsis = "[--format text|json]",
    .summary = "sum up the time saved, and why tests ran, over past runs",
    .description = "Sums up the last 500 runs in this checkout: the tests skipped, the time that\n"
                   "saved, and the causes for which the others ran. What shadow runs would have\n"
                   "saved is counted apart, and each miss of theirs or of an audit is named.",
    .options = OPTION_FORMAT,
    .run = run,
};
