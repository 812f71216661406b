#include "usage.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "print.h"
#include "spelling.h"

enum { OPTION_WIDTH = 16 };

static const Command *const commands[] = {&run_command,     &record_command, &select_command,
                                          &changes_command, &verify_command, &why_command,
                                          &config_command,  &doctor_command, &status_command,
                                          &stop_command,    &relay_command};

static const struct {
  CommandOption bit;
  const char *name, *value, *help;
} options[] = {
    {OPTION_ALL, "all", "", "skip no test, and record them all"},
    {OPTION_FORMAT, "format", "FORMAT", "text (the default) or json"},
    {OPTION_FILTER_FORMAT, "format", "FORMAT",
     "text (the default), json, surefire, gradle or console"},
    {OPTION_EXIT_CODE, "exit-code", "", "exit with 10 if no test JVM need start"},
    {OPTION_GRANULARITY, "granularity", "UNIT",
     "finest (the default), or class: unsafe, for comparison only"},
    {OPTION_NO_PROOFS, "no-proofs", "", "prove nothing, to see what proofs save"},
    {OPTION_TESTS, "tests", "", "list the tests that exercise each refactoring, or that it breaks"},
    {OPTION_IF_CLAIMED, "if-claimed", "", "pass, unless a commit message claims a refactoring"},
    {OPTION_IGNORE, "ignore", "PATTERN", "let such files differ, but no class; may be repeated"},
};

static const char introduction[] =
    "Usage: winnow COMMAND [OPTION...] [ARGUMENT...]\n"
    "\n"
    "Reruns only the JVM tests that a change can affect. Start with: winnow run -- mvn test\n"
    "\n"
    "Commands:";

static const char conclusion[] =
    "\n"
    "Options:\n"
    "  -h, --help  show this help; after a command, show that command's\n"
    "  --version   show the version\n"
    "\n"
    "Variables:\n"
    "  WINNOW_HOME          the folder of the store and the socket (default: the XDG folders)\n"
    "  WINNOW_TIMEOUT       seconds to wait for one answer (60; 600 for a query)\n"
    "  WINNOW_IDLE_SECONDS  how long an unused daemon stays (1800)\n"
    "  WINNOW_DAEMON        the daemon's program\n"
    "\n"
    "Exit status, except of run, which exits as its command does:\n"
    "  0 success           3 no daemon is running         6 classes older than their sources\n"
    "  1 other failure     4 the daemon is out of reach   7 the store failed\n"
    "  2 wrong usage       5 bad input                    8, 9 see verify\n"
    " 10 see select       11 see doctor";

const Command *usage_find(const char *name) {
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    if (text_equal(commands[i]->name, name))
      return commands[i];
  return NULL;
}

static void print_overview(void) {
  puts(introduction);
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    if (commands[i]->summary)
      print_line("  %-10s  %s", commands[i]->name, commands[i]->summary);
  puts(conclusion);
}

static void print_command(const Command *command) {
  printf("Usage: winnow %s %s\n\n%s\n\nOptions:\n", command->name, command->synopsis,
         command->description);
  for (size_t i = 0; i < COUNT_OF(options); i++)
    if (command->options & options[i].bit)
      printf("  --%s %-*s %s\n", options[i].name, OPTION_WIDTH - (int)strlen(options[i].name),
             options[i].value, options[i].help);
  puts("  -h, --help          show this help");
}

int usage_help(const Command *command) {
  if (command)
    print_command(command);
  else
    print_overview();
  return EXIT_OK;
}

int usage_mistake(const Command *command, const char *format, ...) {
  Arena *arena = arena_new();
  va_list arguments;
  va_start(arguments, format);
  print_note("%s", text_vformat(arena, format, arguments));
  va_end(arguments);
  if (command)
    print_note("usage: winnow %s %s", command->name, command->synopsis);
  else
    print_note("see 'winnow --help'");
  arena_free(arena);
  return EXIT_USAGE;
}

int usage_unknown(const char *word) {
  const char *names[COUNT_OF(commands) + 2] = {"--help", "--version"};
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    names[i + 2] = commands[i]->name;
  const char *kind = word[0] == '-' ? "option" : "command";
  const char *nearest = spelling_nearest(word, names, COUNT_OF(names));
  if (nearest)
    return usage_mistake(NULL, "unknown %s '%s'; did you mean '%s'?", kind, word, nearest);
  return usage_mistake(NULL, "unknown %s '%s'", kind, word);
}

static int next_option(const Command *command, int argc, char **argv) {
  struct option known[COUNT_OF(options) + 2] = {{"help", no_argument, NULL, 'h'}},
                                          *next = known + 1;
  for (size_t i = 0; i < COUNT_OF(options); i++)
    if (command->options & options[i].bit)
      *next++ =
          (struct option){options[i].name, *options[i].value ? required_argument : no_argument,
                          NULL, options[i].bit};
  return getopt_long(argc, argv, command->wraps_command ? "+:h" : ":h", known, NULL);
}

static bool apply_format(const char *value, Invocation *invocation) {
  invocation->format = text_equal(value, "json") ? FORMAT_JSON : FORMAT_TEXT;
  return invocation->format == FORMAT_JSON || text_equal(value, "text");
}

static bool apply_filter_format(const char *value, Invocation *invocation) {
  invocation->tool = text_equal(value, "surefire")  ? WINNOW_SUREFIRE
                     : text_equal(value, "gradle")  ? WINNOW_GRADLE
                     : text_equal(value, "console") ? WINNOW_CONSOLE
                                                    : 0;
  return apply_format(value, invocation) || invocation->tool || text_equal(value, "lines");
}

static bool apply_option(int option, const char *value, Invocation *invocation) {
  switch (option) {
  case OPTION_ALL:
    invocation->all = true;
    return true;
  case OPTION_FORMAT:
    return apply_format(value, invocation);
  case OPTION_FILTER_FORMAT:
    return apply_filter_format(value, invocation);
  case OPTION_EXIT_CODE:
    invocation->exit_code = true;
    return true;
  case OPTION_NO_PROOFS:
    invocation->no_proofs = true;
    return true;
  case OPTION_TESTS:
    invocation->tests = true;
    return true;
  case OPTION_IF_CLAIMED:
    invocation->if_claimed = true;
    return true;
  case OPTION_IGNORE:
    LIST_PUSH(invocation->arena, &invocation->ignored, value);
    return true;
  case OPTION_GRANULARITY:
    invocation->by_class = text_equal(value, "class");
    return invocation->by_class || text_equal(value, "finest");
  default:
    return false;
  }
}

static int refuse_option(const Command *command, int option, const char *last_word) {
  for (size_t i = 0; i < COUNT_OF(options); i++)
    if (option == (int)options[i].bit)
      return usage_mistake(command, "unknown %s '%s'", options[i].name, optarg);
  if (option == ':')
    return usage_mistake(command, "the option '%s' needs a value", last_word);
  if (optopt && !text_starts_with(last_word, "--"))
    return usage_mistake(command, "unknown option '-%c'", optopt);
  return usage_mistake(command, "unknown option '%s'", last_word);
}

// Ends `argv` at any `--`, and returns what follows that.
static char **split_off_build(int *argc, char **argv) {
  for (int i = 1; i < *argc; i++)
    if (text_equal(argv[i], "--")) {
      argv[i] = NULL;
      *argc = i;
      return argv + i + 1;
    }
  return NULL;
}

int usage_run(const Command *command, int argc, char **argv, Arena *arena) {
  Invocation invocation = {.arena = arena};
  if (command->takes_build)
    invocation.build = split_off_build(&argc, argv);
  for (int option; (option = next_option(command, argc, argv)) != -1;) {
    if (option == 'h')
      return usage_help(command);
    if (!apply_option(option, optarg, &invocation))
      return refuse_option(command, option, argv[optind - 1]);
  }
  invocation.arguments = argv + optind;
  int count = argc - optind;
  if (count < command->fewest_arguments)
    return usage_mistake(command, "%s is missing",
                         command->wraps_command ? "the command to run" : "an argument");
  if (invocation.build && !*invocation.build)
    return usage_mistake(command, "the build is missing after '--'");
  if (count > command->most_arguments)
    return usage_mistake(command, "unexpected argument '%s'",
                         invocation.arguments[command->most_arguments]);
  return command->run(&invocation);
}
