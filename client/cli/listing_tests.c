// listing_tests.c: `winnow changes --tests` for people.
#include <stdio.h>

#include "listing.h"
#include "print.h"

enum { TESTS_SHOWN = 10 };

static void print_exercising(const WinnowTestReport *report, const WinnowRefactoring *refactoring,
                             Arena *arena) {
  size_t count = refactoring->test_count, shown = count > TESTS_SHOWN + 1 ? TESTS_SHOWN : count;
  if (count)
    print_line("    exercised by %s:", show_count(arena, count, "test"));
  else
    print_line("    no test exercises it");
  for (size_t i = 0; i < shown; i++)
    if (refactoring->tests[i] < report->affected_count)
      print_line("        %s", report->affected[refactoring->tests[i]]->test);
  if (shown < count)
    print_line("        and %s more, which --format json lists", show_number(arena, count - shown));
}

static void print_broken(const WinnowTestReport *report, Arena *arena) {
  puts("Tests that no longer compile:");
  for (size_t i = 0; i < report->broken_count; i++) {
    const WinnowBrokenUse *use = report->broken[i];
    print_line("  %s (%s)", use->test, show_place(arena, use->file, use->line));
    print_line("      %s %s", use->subject, use->problem);
  }
  putchar('\n');
}

static void print_totals(const WinnowTestReport *report, Arena *arena) {
  if (!report->recorded_tests) {
    puts("no test of this project has a record yet; to see which tests exercise what, run them "
         "once on either version, as in 'winnow run -- mvn test'");
    return;
  }
  print_line("tested: %s of %s", show_number(arena, report->tested_members),
             show_count(arena, report->refactored_members, "refactored member"));
  size_t pure = listing_count_only_pure(report);
  print_line("affected: %s of %s, of which %s meet%s only pure changes",
             show_number(arena, report->affected_count),
             show_count(arena, report->recorded_tests, "test"), show_number(arena, pure),
             pure == 1 ? "s" : "");
}

size_t listing_count_only_pure(const WinnowTestReport *report) {
  size_t count = 0;
  for (size_t i = 0; i < report->affected_count; i++)
    count += report->affected[i]->only_pure;
  return count;
}

void listing_print_tests(const WinnowChanges *changes, Arena *arena) {
  const WinnowTestReport *report = changes->tests;
  for (size_t i = 0; i < changes->refactoring_count; i++) {
    listing_print_refactoring(changes->refactorings[i], "", arena);
    if (report->recorded_tests)
      print_exercising(report, changes->refactorings[i], arena);
  }
  if (changes->refactoring_count)
    putchar('\n');
  if (report->broken_count)
    print_broken(report, arena);
  print_totals(report, arena);
}
