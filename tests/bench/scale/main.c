// main.c: scale-bench's command line.
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bitset.h"
#include "base/file.h"
#include "base/text.h"
#include "bench.h"
#include "fail.h"
#include "report.h"
#include "run.h"

enum { EXIT_USAGE = 2, MOST_CLASSES = 1000000 };

static const char usage[] =
    "Usage: scale-bench measure|generate|edit FOLDER [OPTION...]\n"
    "\n"
    "  measure   generate a project in FOLDER, and print each figure beside its floor\n"
    "  generate  write FOLDER/project, and its records into the home FOLDER/home\n"
    "  edit      change a project of one snapshot, and list the tests that reach the changes\n"
    "\n"
    "  --programs FOLDER  where winnow and winnowd are (default: build/bin)\n"
    "  --classes N        a multiple of 100, with five tests to a class (default: 10000)\n"
    "  --snapshots N      over how many the records are spread (default: 100 to measure, else 1)\n"
    "  --rounds N         each figure is the median of so many (default: 15)\n"
    "  --tenfold          also measure ten times the project\n"
    "  --edits N          how many of a fixed sequence of edits to have made (default: 1)\n";

static _Noreturn void refuse(void) {
  (void)fputs(usage, stderr);
  exit(EXIT_USAGE);
}

static unsigned number_of(const char *text, unsigned least) {
  char *end;
  unsigned long number = strtoul(text, &end, 10);
  if (end == text || *end || number < least || number > MOST_CLASSES)
    refuse();
  return (unsigned)number;
}

static void generate(const Settings *settings, Arena *arena) {
  Bench *bench = bench_new(settings->folder, settings->programs, settings->classes, 0, arena);
  run_record(bench->checkout, bench->daemon, run_all_tests(bench->checkout->model, arena));
  bench_spread(bench, settings->snapshots ? settings->snapshots - 1 : 0);
}

static void edit(const Settings *settings, unsigned edits, Arena *arena) {
  Model *model = model_new(settings->classes, arena);
  Checkout *checkout = checkout_new(model, path_join(arena, settings->folder, "project"));
  if (!folder_exists(checkout->root))
    fail("'%s' has not been generated", checkout->root);
  Bitset reached = {0};
  for (uint64_t random = 0; edits--;) {
    Edit chosen = edit_at_random(model, &random);
    checkout_edit(checkout, chosen, 1);
    LIST_EACH (test, chosen.branch->tests)
      bitset_add(arena, &reached, *test);
  }
  BITSET_EACH (test, &reached)
    puts(model_test_name(model, test, arena));
}

static Settings read_options(int count, char **arguments, unsigned *edits) {
  static const struct option options[] = {{"programs", required_argument, NULL, 'p'},
                                          {"classes", required_argument, NULL, 'c'},
                                          {"snapshots", required_argument, NULL, 'n'},
                                          {"rounds", required_argument, NULL, 'r'},
                                          {"edits", required_argument, NULL, 'e'},
                                          {"tenfold", no_argument, NULL, 't'},
                                          {0}};
  Settings settings = {.programs = "build/bin", .classes = 10000, .rounds = 15};
  for (int option; (option = getopt_long(count, arguments, "", options, NULL)) != -1;) {
    if (option == 'p')
      settings.programs = optarg;
    else if (option == 'c')
      settings.classes = number_of(optarg, SIZE_STEP);
    else if (option == 'n')
      settings.snapshots = number_of(optarg, 1);
    else if (option == 'r')
      settings.rounds = number_of(optarg, 1);
    else if (option == 'e')
      *edits = number_of(optarg, 1);
    else if (option == 't')
      settings.tenfold = true;
    else
      refuse();
  }
  if (count - optind != 2 || settings.classes % SIZE_STEP)
    refuse();
  settings.folder = arguments[optind + 1];
  return settings;
}

int main(int count, char **arguments) {
  unsigned edits = 1;
  Settings settings = read_options(count, arguments, &edits);
  const char *command = arguments[optind];
  Arena *arena = arena_new();
  if (text_equal(command, "measure")) {
    settings.snapshots = settings.snapshots ? settings.snapshots : 100;
    report_all(&settings);
  } else if (text_equal(command, "generate")) {
    generate(&settings, arena);
  } else if (text_equal(command, "edit")) {
    edit(&settings, edits, arena);
  } else {
    refuse();
  }
  arena_free(arena);
  return EXIT_SUCCESS;
}
