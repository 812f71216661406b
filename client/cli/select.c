// select.c: `winnow select`.
#include <stdio.h>

#include "base/message.h"
#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "exchange.h"
#include "java_options.h"
#include "output.h"
#include "plan_file.h"
#include "print.h"
#include "run_options.h"
#include "server/wire/caller.h"
#include "usage.h"

// An empty answer would say that nothing need run.
static void print_everything(void) {
  print_line("*");
  print_note("no test has been recorded here, so all must run");
}

static void print_names(TextList tests, size_t decided, Arena *arena) {
  if (!decided) {
    print_everything();
    return;
  }
  text_list_sort(&tests);
  // Two suites may have a test of one name.
  for (size_t i = 0; i < tests.count; i++)
    if (i == 0 || !text_equal(tests.items[i], tests.items[i - 1]))
      print_line("%s", tests.items[i]);
  print_note("%s of %s must run, as must any in a module that winnow has not seen run",
             show_number(arena, tests.count), show_count(arena, decided, "test"));
}

static void print_text(const WinnowSelection *selection, Arena *arena) {
  TextList tests = {0};
  for (size_t i = 0; i < selection->count; i++)
    if (selection->decisions[i]->run)
      LIST_PUSH(arena, &tests, selection->decisions[i]->test);
  print_names(tests, selection->count, arena);
}

// To send every decision takes longer than to make them, so plain text asks for the names alone.
static int write_names(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  Winnow__Request *request = MESSAGE_NEW(arena, request);
  request->body_case = WINNOW__REQUEST__BODY_SELECT;
  request->select = MESSAGE_NEW(arena, select_request);
  request->select->only_names = true;
  request->select->no_proofs = invocation->no_proofs;
  WinnowError error;
  Error err;
  terminal_begin_wait();
  WinnowClient *client = command_connect_for_query(invocation, &error);
  terminal_end_wait();
  const Winnow__Response *response = NULL;
  if (client)
    response = caller_describe(NULL, NULL, arena, &request->select->caller, &err)
                   ? exchange_send(client, request, WINNOW__RESPONSE__BODY_SELECTION, arena, &error)
                   : exchange_fail(&error, WINNOW_FAILED, err.message);
  if (!response)
    return command_fail(&error);
  const Winnow__Selection *selection = response->selection;
  TextList tests = {0};
  for (size_t i = 0; i < selection->n_must_run; i++)
    LIST_PUSH(arena, &tests, selection->must_run[i]);
  for (size_t i = 0; i < selection->n_decisions; i++) // From an older daemon.
    if (selection->decisions[i]->run)
      LIST_PUSH(arena, &tests, selection->decisions[i]->test);
  print_names(tests, selection->decided + selection->n_decisions, arena);
  return EXIT_OK;
}

static void print_filter(const WinnowSelection *selection, Arena *arena) {
  const WinnowFilter *filter = selection->filter;
  (void)fputs(filter->text, stdout); // main() sees a failure.
  if (!selection->count)
    print_note("no test of such a build has been recorded here, so none is left out");
  else
    print_note("left out %s of %s%s", show_number(arena, filter->left_out),
               show_count(arena, selection->count, "test"),
               filter->nothing_to_run ? "; no test need run" : "");
}

static WinnowSelection *ask(const Invocation *invocation, WinnowError *error) {
  WinnowClient *client = command_connect_for_query(invocation, error);
  if (!client)
    return NULL;
  if (invocation->tool || invocation->exit_code)
    return winnow_select_with_filter(client, NULL,
                                     invocation->tool ? invocation->tool : WINNOW_ANY_TOOL, error);
  if (invocation->by_class)
    return winnow_select_by_class(client, NULL, error);
  return (invocation->no_proofs ? winnow_select_without_proofs : winnow_select)(client, NULL,
                                                                                error);
}

static void note_plan(const WinnowShardPlan *plan, Arena *arena) {
  uint64_t tests = 0, least = UINT64_MAX, most = 0;
  for (size_t i = 0; i < plan->placement_count; i++)
    tests += !plan->placements[i]->is_group;
  for (size_t i = 0; i < plan->shards; i++) {
    least = plan->expected_micros[i] < least ? plan->expected_micros[i] : least;
    most = plan->expected_micros[i] > most ? plan->expected_micros[i] : most;
  }
  if (!tests) {
    print_note("no test of this project has been recorded, so the shards go by the hash of names");
    return;
  }
  if (*plan->why_unselected)
    print_note("all tests are taken to run: %s", plan->why_unselected);
  print_note("planned %s in %s of %s to %s", show_count(arena, tests, "test"),
             show_count(arena, plan->shards, "shard"), show_duration(arena, least),
             show_duration(arena, most));
}

static int write_plan(const Invocation *invocation, const char *count) {
  Arena *arena = invocation->arena;
  uint32_t shards;
  if (!run_options_read_count(count, &shards))
    return usage_mistake(&select_command, "'%s' is not a number of shards from 1 to %d", count,
                         WINNOW_MOST_SHARDS);
  if (invocation->tool || invocation->exit_code || invocation->by_class || invocation->no_proofs)
    return usage_mistake(&select_command, "--shards writes a plan, and goes only with --output");
  WinnowError error;
  terminal_begin_wait();
  WinnowClient *client = command_connect_for_query(invocation, &error);
  WinnowShardPlan *plan = client ? winnow_plan_shards(client, NULL, shards, &error) : NULL;
  terminal_end_wait();
  if (!plan)
    return command_fail(&error);
  int status = output_write(invocation->output, plan_file_write(plan, arena), arena);
  if (status == EXIT_OK)
    note_plan(plan, arena);
  winnow_free(plan);
  return status;
}

static int write_selection(const Invocation *invocation) {
  if (invocation->output)
    return usage_mistake(&select_command, "--output is for the plan of --shards");
  if ((invocation->tool || invocation->exit_code) &&
      (invocation->by_class || invocation->no_proofs))
    return usage_mistake(&select_command, "a yardstick gives neither a filter nor --exit-code");
  if (invocation->format != FORMAT_JSON && !invocation->tool && !invocation->exit_code &&
      !invocation->by_class)
    return write_names(invocation);
  WinnowError error;
  terminal_begin_wait();
  WinnowSelection *selection = ask(invocation, &error);
  terminal_end_wait();
  if (!selection)
    return command_fail(&error);
  const WinnowFilter *filter = selection->filter;
  for (size_t i = 0; filter && i < filter->note_count; i++)
    print_note("%s", filter->notes[i]);
  if (filter && invocation->tool)
    print_filter(selection, invocation->arena);
  else if (invocation->format == FORMAT_JSON)
    encode_print(json_pack("{so}", "decisions", encode_decisions(selection)));
  else
    print_text(selection, invocation->arena);
  bool is_idle = invocation->exit_code && filter && filter->nothing_to_run;
  winnow_free(selection);
  return is_idle ? EXIT_NOTHING_TO_RUN : EXIT_OK;
}

static int run(const Invocation *invocation) {
  java_options_remove_agent(invocation->arena); // As the enclosing run did, for its own JVMs.
  const char *shards = command_option(invocation, "shards");
  return shards ? write_plan(invocation, shards) : write_selection(invocation);
}

const Command select_command = {
    .name = "select",
    .synopsis =
        "[--format FORMAT] [--exit-code] [--granularity UNIT] [--no-proofs] | --shards N [-o FILE]",
    .summary = "list the tests that must run now, or write a filter for the build",
    .description =
        "Tells which tests must run, and runs none. Compile first: classes that are\n"
        "older than their sources are refused. The answer is for the build as it last ran\n"
        "under winnow. A filter leaves out only tests that are known to be unaffected.\n"
        "\n"
        "  text      the tests that must run, one to a line; * if none has a record\n"
        "  json      every decision, with its reason\n"
        "  surefire  a filter for: mvn test -Dsurefire.excludesFile=$PWD/FILE\n"
        "  gradle    a filter for: gradle test --init-script FILE.gradle\n"
        "  console   a filter for JUnit's console launcher: execute ... @FILE\n"
        "\n"
        "Run the filtered build under 'winnow record', to keep the records fresh.\n"
        "\n"
        "--shards writes a plan for 'winnow run --shard I/N --plan FILE', balanced by\n"
        "recorded durations. It needs records, and neither classes nor an earlier run here.",
    .options =
        OPTION_FORMAT | OPTION_EXIT_CODE | OPTION_GRANULARITY | OPTION_NO_PROOFS | OPTION_OUTPUT,
    .own_options =
        (const Option[]){{.name = "shards", .value = "N", .help = "write a plan for N shards"},
                         {0}},
    .formats = "text lines json surefire gradle console",
    .run = run,
};
