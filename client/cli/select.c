// select.c: `winnow select`.
#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "print.h"

// An empty answer would say that nothing need run.
static void print_everything(void) {
  print_line("*");
  print_note("no test has been recorded here, so all must run");
}

static void print_text(const WinnowSelection *selection, Arena *arena) {
  TextList tests = {0};
  for (size_t i = 0; i < selection->count; i++)
    if (selection->decisions[i]->run)
      LIST_PUSH(arena, &tests, selection->decisions[i]->test);
  text_list_sort(&tests);
  // Two suites may have a test of one name.
  for (size_t i = 0; i < tests.count; i++)
    if (i == 0 || !text_equal(tests.items[i], tests.items[i - 1]))
      print_line("%s", tests.items[i]);
  print_note("%s of %s must run, as must any in a module that winnow has not seen run",
             show_number(arena, tests.count), show_count(arena, selection->count, "test"));
}

static int run(const Invocation *invocation) {
  WinnowError error;
  WinnowClient *client = command_connect_for_query(invocation, &error);
  if (!client)
    return command_fail(&error);
  WinnowSelection *selection = invocation->by_class ? winnow_select_by_class(client, NULL, &error)
                               : invocation->no_proofs
                                   ? winnow_select_without_proofs(client, NULL, &error)
                                   : winnow_select(client, NULL, &error);
  if (!selection)
    return command_fail(&error);
  if (invocation->format == FORMAT_JSON)
    encode_print(json_pack("{so}", "decisions", encode_decisions(selection)));
  else if (selection->count)
    print_text(selection, invocation->arena);
  else
    print_everything();
  winnow_free(selection);
  return EXIT_OK;
}

const Command select_command = {
    .name = "select",
    .synopsis = "[--format text|json] [--granularity finest|class] [--no-proofs]",
    .summary = "list the tests that must run now",
    .description = "Prints the tests that must run, one to a line, and runs none. Those that have\n"
                   "no record are among them; if no test has one, it prints *. Compile first:\n"
                   "classes that are older than their sources are refused. JSON has every\n"
                   "decision, with its reason.",
    .options = OPTION_FORMAT | OPTION_GRANULARITY | OPTION_NO_PROOFS,
    .run = run,
};
