// What runs in this checkout have seen, and whether `winnow select` can go by it.
#include <inttypes.h>
#include <time.h>

#include "base/file.h"
#include "base/text.h"
#include "select/ask/starts.h"
#include "select/ask/unseen.h"
#include "select/build/state.h"
#include "select/doctor/visit.h"
#include "select/rules/cause.h"

static const char NO_JVM_ADVICE[] =
    "see that the command runs tests, with JUnit or TestNG, in a JVM that it starts and that "
    "inherits JAVA_TOOL_OPTIONS: not in a container, nor in a daemon such as mvnd's";

// The causes that no edit of the code removes.
static const struct {
  Winnow__Decision__Cause cause;
  const char *what, *advice;
} LASTING[] = {
    {CAUSE(OTHER_PROCESS), "must always run",
     "if no project code is behind it, name it under 'external' in " CONFIG_FILE},
    {CAUSE(DOUBT), "ran for a doubt", "see 'winnow why'"},
    {CAUSE(ENVIRONMENT), "ran for a change of environment",
     "if that happens in every run, keep it steady, or name it under 'ignore' in " CONFIG_FILE},
};

static const char *show_time(int64_t micros, Arena *arena) {
  time_t seconds = micros / 1000000;
  struct tm parts;
  char text[64];
  bool is_valid = gmtime_r(&seconds, &parts) && strftime(text, sizeof text, "%FT%TZ", &parts);
  return is_valid ? text_copy(arena, text) : "an unknown time";
}

static void visit_end(Visit *visit, const Winnow__RunEnd *end) {
  const Winnow__RunSummary *summary = end->summary;
  const char *time = show_time(end->time_micros, visit->arena);
  if (*end->warning)
    visit_note(visit, STATUS(PROBLEM), "remove that cause, and run again",
               "at %s, ended in a warning: %s", time, end->warning);
  else if (summary->jvms || summary->left_out)
    visit_note(visit, STATUS(OK), NULL,
               "at %s, ran %" PRIu32 " of %" PRIu32 " tests in %" PRIu32 " JVM%s", time,
               summary->ran, summary->ran + summary->skipped, summary->jvms,
               summary->jvms == 1 ? "" : "s");
  else if (!*end->note)
    visit_note(visit, STATUS(PROBLEM), NO_JVM_ADVICE, "at %s, saw no test JVM", time);
  if (*end->note)
    visit_note(visit, STATUS(WARNING),
               "see docs/builds.md for the builds in which tests are skipped", "at %s, %s", time,
               end->note);
}

static void visit_lasting_causes(Visit *visit) {
  const Winnow__RunReport *report = visit->report;
  for (size_t i = 0; i < COUNT_OF(LASTING); i++) {
    const Winnow__Decision *example = NULL;
    size_t count = 0;
    for (size_t j = 0; j < report->n_decisions; j++)
      if (report->decisions[j]->cause == LASTING[i].cause && !count++)
        example = report->decisions[j];
    if (example)
      visit_note(visit, STATUS(WARNING), LASTING[i].advice, "%zu test%s %s, such as %s: %s", count,
                 count == 1 ? "" : "s", LASTING[i].what, example->test, example->reason);
  }
}

void visit_last_run(Visit *visit) {
  const Winnow__RunReport *report = visit->report;
  const Build *build = visit->build;
  visit->topic = "last run";
  if (!report) {
    const char *command = build->poms.modules.count ? "mvn test"
                          : build->has_gradle       ? "gradle test"
                                                    : "COMMAND";
    visit_note(visit, STATUS(OK),
               text_format(visit->arena, "start with 'winnow run -- %s'", command), "none yet");
    return;
  }
  if (report->last_end && report->last_end->summary)
    visit_end(visit, report->last_end);
  else
    visit_note(visit, STATUS(OK), NULL, "at %s, decided on %zu tests",
               show_time(report->time_micros, visit->arena), report->n_decisions);
  visit_lasting_causes(visit);
}

static const char *find_obstacle(const Visit *visit, const Winnow__Launch *launch,
                                 const Winnow__BuildState *now) {
  StartList starts = starts_of_suite(visit->report, launch->suite_name, visit->arena);
  return starts_obstacle(visit->report, starts.count ? starts.items[0] : NULL, visit->build, now,
                         &visit->project, visit->arena);
}

void visit_asking_first(Visit *visit) {
  Arena *arena = visit->arena;
  if (!visit->launches.count || !visit->project.config)
    return;
  const Winnow__BuildState *now = build_state(visit->build, &visit->project, arena);
  size_t first = visit->examination->n_checks;
  TextList seen = {0};
  Table told = {0};
  visit->topic = "select";
  LIST_EACH (launch, visit->launches) {
    LIST_PUSH(arena, &seen, path_join(arena, visit->project.root, (*launch)->suite_name));
    const char *obstacle = find_obstacle(visit, *launch, now);
    if (obstacle && table_add(arena, &told, obstacle))
      visit_note(visit, STATUS(WARNING),
                 build_unsteadiness(visit->build, (*launch)->jvm ? *launch : NULL, arena)
                     ? "pin or lock that version, or use 'winnow run', which sees the JVM"
                     : "run the build once under 'winnow run', which sees the JVM",
                 "would leave out nothing of %s: %s", (*launch)->suite_name, obstacle);
  }
  Unseen unseen = unseen_find(visit->build, seen, arena);
  LIST_EACH (module, unseen.modules)
    visit_note(visit, STATUS(WARNING), "run them once under 'winnow run'",
               "'%s' has tests that winnow has not seen run", build_show(visit->build, *module));
  if (visit->examination->n_checks == first)
    visit_note(visit, STATUS(OK), NULL, "the build is as it was when its %zu suite%s last ran",
               visit->launches.count, visit->launches.count == 1 ? "" : "s");
}
