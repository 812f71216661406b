// why.c: `winnow why`, for one test or for the whole last run.
#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "encode.h"
#include "explain/enquiry.h"
#include "explain/json.h"
#include "explain/markdown.h"
#include "explain/reasons.h"
#include "explain/trust.h"
#include "explain/words.h"
#include "output.h"
#include "print.h"
#include "usage.h"

enum { EXAMPLE_TESTS = 3, MOST_AFFECTS = 10 };

static void print_field(const char *label, const char *value) {
  if (*value)
    print_line("  %-15s %s", label, value);
}

static void print_change(const Winnow__Change *change, const char *label, Arena *arena) {
  print_field(label, words_of_change(change, arena));
  print_field("", change->detail);
  print_field("verdict", words_of_verdict(change, arena));
}

static void print_way(const char *inherited_from, char *const *path, size_t length, Arena *arena) {
  print_field("inherited from", inherited_from);
  for (size_t i = 0; i < length; i++)
    print_field(i ? "" : "call path", text_format(arena, "%s%s", i ? "-> " : "", path[i]));
}

static void print_source(const char *label, const Winnow__SourceLine *line, Arena *arena) {
  if (line)
    print_field(label,
                text_format(arena, "%s  %s", show_place(arena, path_name(line->file), line->line),
                            line->text));
}

static void print_affect(const Winnow__Affect *affect, Arena *arena) {
  print_line("%s", "");
  print_change(affect->change, affect->harmless ? "harmless change" : "change", arena);
  if (affect->harmless && !text_equal(affect->reason, affect->change->cause))
    print_field("harmless, as", affect->reason);
  print_source("old", affect->old_line, arena);
  print_source("new", affect->new_line, arena);
  for (size_t i = 0; i < affect->n_refactorings; i++)
    print_field(i ? "" : "refactoring", words_of_refactoring(affect->refactorings[i], arena));
  for (size_t i = 0; i < affect->n_depends_on; i++)
    print_field(i ? "" : "depends on", words_of_change(affect->depends_on[i], arena));
  print_way(affect->inherited_from, affect->path, affect->n_path, arena);
}

static bool is_told_by_affects(const Winnow__Decision *decision) {
  bool is_unaffected =
      !decision->run || decision->cause == CAUSE(SHADOW) || decision->cause == CAUSE(AUDIT);
  return decision->change && decision->n_affects &&
         (is_unaffected || !decision->affects[0]->harmless);
}

static bool have_same_affects(const Winnow__Decision *a, const Winnow__Decision *b, Arena *arena) {
  for (size_t i = 0; a->n_affects == b->n_affects && i < a->n_affects; i++)
    if (!bytes_equal(message_pack(arena, a->affects[i]), message_pack(arena, b->affects[i])))
      return false;
  return a->n_affects && a->n_affects == b->n_affects;
}

static void print_decision(const Winnow__Decision *decision, const char *outcome, Arena *arena) {
  print_styled(decision->run ? STYLE_ALARM : STYLE_GOOD, "%s %s%s", decision->test, outcome,
               decision->missed   ? ", and failed: a miss"
               : decision->failed ? ", and failed"
                                  : "");
  print_field("reason", decision->reason);
  if (decision->change && !is_told_by_affects(decision))
    print_change(decision->change, "change", arena);
  if (!is_told_by_affects(decision))
    print_way(decision->inherited_from, decision->path, decision->n_path, arena);
  if (decision->record_time_micros)
    print_field("recorded",
                text_format(arena, "%s, taking %s", show_time(arena, decision->record_time_micros),
                            show_duration(arena, decision->duration_micros)));
  if (!text_equal(decision->suite, "."))
    print_field("suite", decision->suite);
}

static void print_affects(const Winnow__Decision *decision, Arena *arena) {
  for (size_t i = 0; i < decision->n_affects && i < MOST_AFFECTS; i++)
    if (decision->affects[i]->change)
      print_affect(decision->affects[i], arena);
  if (decision->n_affects > MOST_AFFECTS)
    print_line("  and %s more, which --format json lists",
               show_number(arena, decision->n_affects - MOST_AFFECTS));
  if (decision->n_affects)
    print_line("%s", "");
}

static const char *what_became_of(const Winnow__Decision *decision) {
  if (decision->cause == CAUSE(OTHER_SHARD))
    return "was left to another shard in the last run";
  return decision->run ? "ran in the last run" : "was skipped in the last run";
}

static void print_test(const char *test, const Winnow__Explanation *explanation, Arena *arena) {
  if (!explanation->n_last_run)
    print_line("%s was not part of the last run", test);
  for (size_t i = 0; i < explanation->n_last_run; i++) {
    const Winnow__Decision *last = explanation->last_run[i];
    print_decision(last, what_became_of(last), arena);
    print_affects(last, arena);
  }
  for (size_t i = 0; i < explanation->n_next_run; i++) {
    const Winnow__Decision *next = explanation->next_run[i];
    print_decision(next, next->run ? "will run next time" : "will be skipped next time", arena);
    if (explanation->n_last_run == 1 && have_same_affects(*explanation->last_run, next, arena))
      print_field("changes", "as above");
    else
      print_affects(next, arena);
  }
  if (*explanation->next_run_unknown)
    print_line("The next run cannot be foretold: %s", explanation->next_run_unknown);
}

static void print_reason(const Reason *reason, Arena *arena) {
  const Winnow__Decision *first = reason->decisions[0];
  if (first->cause == CAUSE(OTHER_SHARD)) {
    print_styled(STYLE_FAINT, "passed on %s: %s", show_count(arena, reason->count, "test"),
                 first->reason);
    return;
  }
  print_styled(first->run ? STYLE_PLAIN : STYLE_GOOD, "%s %s (%s): %s",
               first->run ? "ran" : "skipped", show_count(arena, reason->count, "test"),
               show_duration(arena, reason->micros), first->reason);
  if (!first->run)
    return;
  for (size_t i = 0; i < reason->count && i < EXAMPLE_TESTS; i++)
    print_styled(STYLE_FAINT, "    %s", reason->decisions[i]->test);
  if (reason->count > EXAMPLE_TESTS)
    print_styled(STYLE_FAINT, "    and %s more", show_number(arena, reason->count - EXAMPLE_TESTS));
}

static void print_trust(const Winnow__Explanation *explanation, Arena *arena) {
  Trust trust = {0};
  trust_add(&trust, explanation->summary);
  const char *found = trust_describe(trust, arena);
  if (found)
    print_line("%s", found);
  for (size_t i = 0; i < explanation->n_last_run; i++)
    if (explanation->last_run[i]->missed)
      print_styled(STYLE_ALARM, "%s", trust_describe_miss(explanation->last_run[i]->test, arena));
}

static void print_last_run(const Winnow__Explanation *explanation, ReasonList reasons,
                           Arena *arena) {
  if (!reasons.count) {
    print_note("no run of this project has decided on any test yet; see 'winnow run --help'");
    return;
  }
  print_styled(STYLE_HEADING, "%s", reasons_headline(reasons, arena));
  if (reasons_remedy(reasons))
    print_line("Remedy: %s", reasons_remedy(reasons));
  print_trust(explanation, arena);
  print_line("%s", "");
  LIST_EACH (reason, reasons)
    print_reason(reason, arena);
}

static int print_markdown(const Invocation *invocation) {
  if (invocation->arguments[0])
    return usage_mistake(&why_command, "markdown sums up a whole run, and takes no test");
  WinnowError error;
  const Winnow__Response *response = enquiry_ask(invocation, TOPIC_REPORT, &error);
  if (!response)
    return command_fail(&error);
  return output_write(NULL, markdown_of(response->report, invocation->arena), invocation->arena);
}

static int run(const Invocation *invocation) {
  if (invocation->format == FORMAT_MARKDOWN)
    return print_markdown(invocation);
  const char *test = invocation->arguments[0];
  WinnowError error;
  const Winnow__Response *response = enquiry_ask(invocation, TOPIC_WHY, &error);
  if (!response)
    return command_fail(&error);
  const Winnow__Explanation *explanation = response->explanation;
  ReasonList reasons =
      reasons_rank(explanation->last_run, explanation->n_last_run, invocation->arena);
  if (invocation->format == FORMAT_JSON) {
    json_t *object = json_pack("{so}", "reasons", reasons_encode(reasons));
    json_object_update_new(object, json_of_message(explanation));
    encode_print(object);
  } else if (test && *test) {
    print_test(test, explanation, invocation->arena);
  } else {
    print_last_run(explanation, reasons, invocation->arena);
  }
  return EXIT_OK;
}

const Command why_command = {
    .name = "why",
    .synopsis = "[--format text|json|markdown] [TEST]",
    .summary = "explain why tests ran or were skipped",
    .description = "Shows what the last run decided for TEST and what the next would, with each\n"
                   "change that the test meets: its call path, its refactoring, and its proof or\n"
                   "first divergence. TEST is pkg.Class#method, or an unambiguous end of it. With\n"
                   "no TEST, ranks the reasons of the last run by test time, and gives a remedy.",
    .options = OPTION_FORMAT,
    .formats = "text json markdown",
    .most_arguments = 1,
    .run = run,
};
