// select.c: `winnow select`.
#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "print.h"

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
  if (selection->count)
    print_note("%s of %s must run, and so must any test that has no record",
               show_number(arena, tests.count),
               show_count(arena, selection->count, "recorded test"));
  else
    print_note("this project has no records yet, and any test that has no record must run");
}

static int run(const Invocation *invocation) {
  WinnowError error;
  WinnowClient *client = command_connect_for_query(invocation, &error);
  if (!client)
    return command_fail(&error);
  WinnowSelection *selection = invocation->by_class ? winnow_select_by_class(client, NULL, &error)
                                                    : winnow_select(client, NULL, &error);
  if (!selection)
    return command_fail(&error);
  if (invocation->format == FORMAT_JSON)
    encode_print(json_pack("{so}", "decisions", encode_decisions(selection)));
  else
    print_text(selection, invocation->arena);
  winnow_free(selection);
  return EXIT_OK;
}

const Command select_command = {
    .name = "select",
    .synopsis = "[--format text|json] [--granularity finest|class]",
    .summary = "list the recorded tests that must run now",
    .description = "Prints the recorded tests that must run, one to a line, and runs none. A test\n"
                   "that has no record must run too. Compile first: classes that are older than\n"
                   "their sources are refused. JSON has every decision, with its reason.",
    .options = OPTION_FORMAT | OPTION_GRANULARITY,
    .run = run,
};
