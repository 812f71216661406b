// why.c: `winnow why`, for one test or for the whole last run.
#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "print.h"
#include "reasons.h"

enum { EXAMPLE_TESTS = 3 };

static void print_field(const char *label, const char *value) {
  if (*value)
    print_line("  %-15s %s", label, value);
}

static void print_decision(const WinnowDecision *decision, const char *outcome, Arena *arena) {
  print_line("%s %s", decision->test, outcome);
  print_field("reason", decision->reason);
  if (decision->change) {
    print_field("change", show_change(arena, decision->change));
    print_field("", decision->change->detail);
    print_field("verdict", show_verdict(arena, decision->change));
  }
  print_field("inherited from", decision->inherited_from);
  for (size_t i = 0; i < decision->path_count; i++)
    print_field(i ? "" : "call path",
                text_format(arena, "%s%s", i ? "-> " : "", decision->path[i]));
  if (decision->record_time_micros)
    print_field("recorded",
                text_format(arena, "%s, taking %s", show_time(arena, decision->record_time_micros),
                            show_duration(arena, decision->duration_micros)));
  if (!text_equal(decision->suite, "."))
    print_field("suite", decision->suite);
}

static void print_test(const char *test, const WinnowExplanation *explanation, Arena *arena) {
  const WinnowSelection *last = explanation->last_run, *next = explanation->next_run;
  if (!last->count)
    print_line("%s was not part of the last run", test);
  for (size_t i = 0; i < last->count; i++)
    print_decision(last->decisions[i],
                   last->decisions[i]->run ? "ran in the last run" : "was skipped in the last run",
                   arena);
  for (size_t i = 0; i < next->count; i++)
    print_decision(next->decisions[i],
                   next->decisions[i]->run ? "will run next time" : "will be skipped next time",
                   arena);
  if (*explanation->next_run_unknown)
    print_line("The next run cannot be foretold: %s", explanation->next_run_unknown);
}

static void print_reason(const Reason *reason, Arena *arena) {
  const WinnowDecision *first = reason->decisions[0];
  print_line("%s %s (%s): %s", first->run ? "ran" : "skipped",
             show_count(arena, reason->count, "test"), show_duration(arena, reason->micros),
             first->reason);
  if (!first->run)
    return;
  for (size_t i = 0; i < reason->count && i < EXAMPLE_TESTS; i++)
    print_line("    %s", reason->decisions[i]->test);
  if (reason->count > EXAMPLE_TESTS)
    print_line("    and %s more", show_number(arena, reason->count - EXAMPLE_TESTS));
}

static void print_last_run(const WinnowSelection *last_run, Arena *arena) {
  ReasonList reasons = reasons_rank(last_run, arena);
  LIST_EACH (reason, reasons)
    print_reason(reason, arena);
  if (!reasons.count)
    print_note("no run of this project has decided on any test yet; see 'winnow run --help'");
}

static json_t *encode_reason(const Reason *reason) {
  json_t *tests = json_array();
  for (size_t i = 0; i < reason->count; i++)
    json_array_append_new(tests, encode_text(reason->decisions[i]->test));
  const WinnowDecision *first = reason->decisions[0];
  json_t *object = json_object();
  json_object_set_new(object, "run", json_boolean(first->run));
  json_object_set_new(object, "cause", encode_text(first->cause));
  json_object_set_new(object, "reason", encode_text(first->reason));
  json_object_set_new(object, "duration_seconds", encode_seconds(reason->micros));
  json_object_set_new(object, "tests", tests);
  return object;
}

static void print_json(const WinnowExplanation *explanation, Arena *arena) {
  ReasonList reasons = reasons_rank(explanation->last_run, arena);
  json_t *array = json_array();
  LIST_EACH (reason, reasons)
    json_array_append_new(array, encode_reason(reason));
  json_t *object = json_object();
  json_object_set_new(object, "reasons", array);
  json_object_set_new(object, "last_run", encode_decisions(explanation->last_run));
  json_object_set_new(object, "next_run", encode_decisions(explanation->next_run));
  json_object_set_new(object, "next_run_unknown",
                      encode_text_or_null(explanation->next_run_unknown));
  encode_print(object);
}

static int run(const Invocation *invocation) {
  const char *test = invocation->arguments[0];
  WinnowError error;
  WinnowClient *client = command_connect_for_query(invocation, &error);
  WinnowExplanation *explanation = client ? winnow_why(client, NULL, test, &error) : NULL;
  if (!explanation)
    return command_fail(&error);
  if (invocation->format == FORMAT_JSON)
    print_json(explanation, invocation->arena);
  else if (test && *test)
    print_test(test, explanation, invocation->arena);
  else
    print_last_run(explanation->last_run, invocation->arena);
  winnow_free(explanation);
  return EXIT_OK;
}

const Command why_command = {
    .name = "why",
    .synopsis = "[--format text|json] [TEST]",
    .summary = "explain why tests ran or were skipped",
    .description = "Shows what the last run decided for TEST and why, and what the next run would\n"
                   "decide. TEST is pkg.Class#method, or an unambiguous end of it. With no TEST,\n"
                   "groups the decisions of the last run by reason, the costliest first.",
    .options = OPTION_FORMAT,
    .most_arguments = 1,
    .run = run,
};
