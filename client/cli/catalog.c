#include "catalog.h"

#include <string.h>

#include "base/bytes.h"
#include "base/text.h"

const Command *const catalog_commands[] = {&run_command,        &record_command,
                                           &select_command,     &changes_command,
                                           &verify_command,     &why_command,
                                           &graph_command,      &tests_command,
                                           &suspects_command,   &report_command,
                                           &coverage_command,   &stats_command,
                                           &replay_command,     &export_command,
                                           &import_command,     &push_command,
                                           &pull_command,       &config_command,
                                           &doctor_command,     &status_command,
                                           &gc_command,         &stop_command,
                                           &completion_command, &manual_command,
                                           &relay_command,      NULL};

static const Option options[] = {
    {OPTION_ALL, "all", 0, "", "skip no test, and record them all", NULL},
    {OPTION_FORMAT, "format", 0, "FORMAT", NULL, NULL},
    {OPTION_OUTPUT, "output", 'o', "FILE", "write to FILE, whose extension may set the format",
     NULL},
    {OPTION_EXIT_CODE, "exit-code", 0, "", "exit with 10 if no test JVM need start", NULL},
    {OPTION_GRANULARITY, "granularity", 0, "UNIT",
     "finest (the default), or class: unsafe, for comparison only", "finest class"},
    {OPTION_NO_PROOFS, "no-proofs", 0, "", "prove nothing, to see what proofs save", NULL},
    {OPTION_TESTS, "tests", 0, "",
     "list the tests that exercise each refactoring, or that it breaks", NULL},
    {OPTION_IF_CLAIMED, "if-claimed", 0, "", "pass, unless a commit message claims a refactoring",
     NULL},
    {OPTION_IGNORE, "ignore", 0, "PATTERN", "let such files differ, but no class; may be repeated",
     NULL},
};

const char catalog_variables[] =
    "Variables:\n"
    "  WINNOW_HOME          the folder of the store and the socket (default: the XDG folders)\n"
    "  WINNOW_TIMEOUT       seconds to wait for one answer (60; 600 for a query)\n"
    "  WINNOW_IDLE_SECONDS  how long an unused daemon stays (1800)\n"
    "  WINNOW_MAX_SIZE      the store's cap (4G)\n"
    "  WINNOW_MAX_CONNECTIONS  how many the daemon serves at once (512)\n"
    "  WINNOW_STALL_SECONDS  how long a client may owe the rest of a frame (60)\n"
    "  WINNOW_DAEMON        the daemon's program\n"
    "  WINNOW_REMOTE        where push and pull go: s3://BUCKET/PREFIX\n"
    "  WINNOW_REMOTE_READ_ONLY  if it is set, push does nothing\n"
    "  NO_COLOR             if it is not empty, nothing is coloured";

const char catalog_statuses[] =
    "Exit status, except of run, which exits as its command does:\n"
    "  0 success           3 no daemon is running         6 classes older than their sources\n"
    "  1 other failure     4 the daemon is out of reach   7 the store failed\n"
    "  2 wrong usage       5 bad input                    8, 9 see verify\n"
    " 10 see select       11 see doctor                 12 see replay";

const Command *catalog_find(const char *name) {
  for (const Command *const *command = catalog_commands; *command; command++)
    if (text_equal((*command)->name, name))
      return *command;
  return NULL;
}

// "text (the default), json or dot"
static const char *describe_choices(const char *choices, Arena *arena) {
  const char *second = strchr(choices, ' '), *last = strrchr(choices, ' ');
  const char *middle = text_slice(arena, second, (size_t)(last - second));
  return text_format(arena, "%.*s (the default)%s or%s", (int)(second - choices), choices,
                     text_replace(arena, middle, " ", ", "), last);
}

OptionList catalog_options(const Command *command, Arena *arena) {
  OptionList own = {0};
  for (size_t i = 0; i < COUNT_OF(options); i++) {
    Option option = options[i];
    if (option.bit == OPTION_FORMAT) {
      option.choices = command->formats ? command->formats : "text json";
      option.help = describe_choices(option.choices, arena);
    }
    if (command->options & option.bit)
      LIST_PUSH(arena, &own, option);
  }
  for (const Option *option = command->own_options; option && option->name; option++)
    LIST_PUSH(arena, &own, *option);
  return own;
}
