// tests.c: `winnow tests`, for who reaches a member.
#include "encode.h"
#include "explain/enquiry.h"
#include "explain/json.h"
#include "print.h"

static void print_member(const Winnow__Reachers__Reached *reached, Arena *arena) {
  print_styled(STYLE_HEADING, "%s is reached by %s", reached->member,
               reached->n_tests ? show_count(arena, reached->n_tests, "test") : "no recorded test");
  for (size_t i = 0; i < reached->n_tests; i++) {
    const char *origin = reached->tests[i]->inherited_from;
    print_line("  %s%s%s", reached->tests[i]->test, *origin ? ", through " : "", origin);
  }
}

static int run(const Invocation *invocation) {
  WinnowError error;
  const Winnow__Response *response = enquiry_ask(invocation, TOPIC_REACHERS, &error);
  if (!response)
    return command_fail(&error);
  if (invocation->format == FORMAT_JSON)
    encode_print(json_of_message(response->reachers));
  for (size_t i = 0; invocation->format == FORMAT_TEXT && i < response->reachers->n_members; i++)
    print_member(response->reachers->members[i], invocation->arena);
  return EXIT_OK;
}

const Command tests_command = {
    .name = "tests",
    .synopsis = "[--format text|json] MEMBER",
    .summary = "list the tests that reach a method, field or class",
    .description = "Lists the tests whose latest records run a method, read or write a field, or\n"
                   "use a class. MEMBER is pkg.Class.member, or an unambiguous end of it. Add the\n"
                   "parameter types, as in 'Cart.total(int)', to choose among overloads.",
    .options = OPTION_FORMAT,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
