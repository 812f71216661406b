#include "explain/suspects.h"

#include "base/text.h"
#include "encode.h"
#include "explain/enquiry.h"
#include "explain/json.h"
#include "explain/words.h"
#include "print.h"

enum { SUSPECTS_NOTED = 3, EXAMPLE_TESTS = 3 };

void suspects_note_first(WinnowClient *client, Arena *arena) {
  WinnowError error;
  const Winnow__Response *response = enquiry_send(client, TOPIC_SUSPECTS, NULL, arena, &error);
  const Winnow__Suspects *all = response ? response->suspects : NULL;
  for (size_t i = 0; all && i < all->n_suspects && i < SUSPECTS_NOTED; i++) {
    const Winnow__Suspects__Suspect *suspect = all->suspects[i];
    const Winnow__TaggedRefactoring *first =
        suspect->n_refactorings ? *suspect->refactorings : NULL;
    print_note("suspect %zu: %s, met by %s failed and %s passed%s", i + 1,
               words_of_suspect(suspect, arena), show_number(arena, suspect->n_failed_tests),
               show_number(arena, suspect->passed_tests),
               first ? text_format(arena, "; %s [%s]", first->type, first->tag) : "");
  }
}

static void print_suspect(size_t rank, const Winnow__Suspects__Suspect *suspect, Arena *arena) {
  print_styled(STYLE_HEADING, "%zu. %s", rank, words_of_suspect(suspect, arena));
  print_line("   Ochiai %.2f, Tarantula %.2f: met by %s and %s", suspect->ochiai,
             suspect->tarantula, show_count(arena, suspect->n_failed_tests, "failed test"),
             show_count(arena, suspect->passed_tests, "passed test"));
  if (suspect->change)
    print_line("   %s", words_of_verdict(suspect->change, arena));
  for (size_t i = 0; i < suspect->n_refactorings; i++)
    print_line("   %s", words_of_refactoring(suspect->refactorings[i], arena));
  for (size_t i = 0; i < suspect->n_failed_tests && i < EXAMPLE_TESTS; i++)
    print_styled(STYLE_FAINT, "     %s", suspect->failed_tests[i]);
  if (suspect->n_failed_tests > EXAMPLE_TESTS)
    print_styled(STYLE_FAINT, "     and %s more",
                 show_number(arena, suspect->n_failed_tests - EXAMPLE_TESTS));
}

static void print_text(const Winnow__Suspects *all, Arena *arena) {
  for (size_t i = 0; i < all->n_suspects; i++)
    print_suspect(i + 1, all->suspects[i], arena);
  if (!all->n_failed_tests)
    print_note("no test failed in the last run");
  else if (!all->n_suspects)
    print_note("%s failed, but no change is known that they meet: they may never have passed "
               "under winnow, or be flaky",
               show_count(arena, all->n_failed_tests, "test"));
}

static int run(const Invocation *invocation) {
  WinnowError error;
  const Winnow__Response *response = enquiry_ask(invocation, TOPIC_SUSPECTS, &error);
  if (!response)
    return command_fail(&error);
  if (invocation->format == FORMAT_JSON)
    encode_print(json_of_message(response->suspects));
  else
    print_text(response->suspects, invocation->arena);
  return EXIT_OK;
}

const Command suspects_command = {
    .name = "suspects",
    .synopsis = "[--format text|json]",
    .summary = "rank the changes that may have broken the failed tests",
    .description = "Lists the changes that the last run's failed tests meet, since each last\n"
                   "passed. One that many failed tests and few passed ones meet comes first.",
    .options = OPTION_FORMAT,
    .run = run,
};
