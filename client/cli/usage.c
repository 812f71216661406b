#include "usage.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/bytes.h"
#include "base/spelling.h"
#include "base/text.h"
#include "catalog.h"
#include "print.h"

enum { OPTION_WIDTH = 19 };

static const struct {
  const char *name, *extension;
  Format format;
  WinnowTool tool;
} formats[] = {
    {"text", ".txt", FORMAT_TEXT, 0},
    {"lines", NULL, FORMAT_TEXT, 0},
    {"tree", NULL, FORMAT_TEXT, 0},
    {"json", ".json", FORMAT_JSON, 0},
    {"markdown", ".md", FORMAT_MARKDOWN, 0},
    {"dot", ".dot", FORMAT_DOT, 0},
    {"html", ".html", FORMAT_HTML, 0},
    {"lcov", ".info", FORMAT_LCOV, 0},
    {"lcov", ".lcov", FORMAT_LCOV, 0},
    {"jacoco", ".xml", FORMAT_JACOCO, 0},
    {"svg", ".svg", FORMAT_SVG, 0},
    {"surefire", NULL, FORMAT_TEXT, WINNOW_SUREFIRE},
    {"gradle", NULL, FORMAT_TEXT, WINNOW_GRADLE},
    {"console", NULL, FORMAT_TEXT, WINNOW_CONSOLE},
};

static const char introduction[] =
    "Usage: winnow COMMAND [OPTION...] [ARGUMENT...]\n"
    "\n"
    "Reruns only the JVM tests that a change can affect. Start with: winnow run -- mvn test\n"
    "\n"
    "Commands:";

static const char general_options[] =
    "Options:\n"
    "  -h, --help  show this help; after a command, show that command's\n"
    "  --version   show the version";

static void print_overview(void) {
  puts(introduction);
  for (const Command *const *command = catalog_commands; *command; command++)
    if ((*command)->summary)
      print_line("  %-10s  %s", (*command)->name, (*command)->summary);
  printf("\n%s\n\n%s\n\n%s\n", general_options, catalog_variables, catalog_statuses);
}

static void print_command(const Command *command) {
  Arena *arena = arena_new();
  printf("Usage: winnow %s %s\n\n%s\n\nOptions:\n", command->name, command->synopsis,
         command->description);
  OptionList options = catalog_options(command, arena);
  LIST_EACH (option, options) {
    const char *letter = option->letter ? text_format(arena, "-%c, ", option->letter) : "";
    printf("  %-*s %s\n", OPTION_WIDTH,
           text_format(arena, "%s--%s %s", letter, option->name, option->value), option->help);
  }
  puts("  -h, --help          show this help");
  arena_free(arena);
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
  Arena *arena = arena_new();
  TextList names = {0};
  LIST_PUSH(arena, &names, "--help");
  LIST_PUSH(arena, &names, "--version");
  for (const Command *const *command = catalog_commands; *command; command++)
    LIST_PUSH(arena, &names, (*command)->name);
  const char *kind = word[0] == '-' ? "option" : "command";
  const char *nearest = spelling_nearest(word, names.items, names.count);
  arena_free(arena);
  if (nearest)
    return usage_mistake(NULL, "unknown %s '%s'; did you mean '%s'?", kind, word, nearest);
  return usage_mistake(NULL, "unknown %s '%s'", kind, word);
}

// What getopt_long() returns for an option.
static int code_of(const Option *option, OptionList options) {
  return option->letter ? option->letter : UCHAR_MAX + 1 + (int)(option - options.items);
}

static int next_option(const Command *command, OptionList options, int argc, char **argv,
                       Arena *arena) {
  struct option *known = ARENA_ARRAY(arena, struct option, options.count + 2), *next = known;
  Buffer letters = {.arena = arena};
  buffer_format(&letters, "%s:h", command->wraps_command ? "+" : "");
  *next++ = (struct option){"help", no_argument, NULL, 'h'};
  LIST_EACH (option, options) {
    *next++ = (struct option){option->name, *option->value ? required_argument : no_argument, NULL,
                              code_of(option, options)};
    if (option->letter)
      buffer_format(&letters, "%c%s", option->letter, *option->value ? ":" : "");
  }
  return getopt_long(argc, argv, buffer_text(&letters), known, NULL);
}

static bool is_choice(const char *word, const char *choices, Arena *arena) {
  return !strchr(word, ' ') &&
         strstr(text_format(arena, " %s ", choices), text_format(arena, " %s ", word));
}

static void set_format(const char *name, Invocation *invocation) {
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    if (text_equal(formats[i].name, name)) {
      invocation->format = formats[i].format;
      invocation->tool = formats[i].tool;
    }
}

// With no --format: the one that the output's extension names, or else the first.
static void infer_format(const char *choices, Invocation *invocation) {
  set_format(text_slice(invocation->arena, choices, strcspn(choices, " ")), invocation);
  for (size_t i = 0; invocation->output && i < COUNT_OF(formats); i++)
    if (formats[i].extension && text_ends_with(invocation->output, formats[i].extension) &&
        is_choice(formats[i].name, choices, invocation->arena))
      set_format(formats[i].name, invocation);
}

static void apply_option(CommandOption option, const char *value, Invocation *invocation) {
  invocation->all |= option == OPTION_ALL;
  invocation->exit_code |= option == OPTION_EXIT_CODE;
  invocation->no_proofs |= option == OPTION_NO_PROOFS;
  invocation->tests |= option == OPTION_TESTS;
  invocation->if_claimed |= option == OPTION_IF_CLAIMED;
  if (option == OPTION_FORMAT)
    set_format(value, invocation);
  else if (option == OPTION_OUTPUT)
    invocation->output = text_equal(value, "-") ? NULL : value;
  else if (option == OPTION_IGNORE)
    LIST_PUSH(invocation->arena, &invocation->ignored, value);
  else if (option == OPTION_GRANULARITY)
    invocation->by_class = text_equal(value, "class");
}

static void add_own_option(const char *name, const char *value, Invocation *invocation) {
  Arena *arena = invocation->arena;
  TableEntry *slot = table_enter(arena, &invocation->own_options, bytes_of_text(name));
  if (!slot->value)
    slot->value = ARENA_NEW(arena, TextList);
  LIST_PUSH(arena, (TextList *)slot->value, value);
}

static int refuse_option(const Command *command, int code, const char *last_word) {
  if (code == ':')
    return usage_mistake(command, "the option '%s' needs a value", last_word);
  if (optopt && !text_starts_with(last_word, "--"))
    return usage_mistake(command, "unknown option '-%c'", optopt);
  return usage_mistake(command, "unknown option '%s'", last_word);
}

// Returns whether the command is to run. If not, `status` is its exit code.
static bool read_options(const Command *command, int argc, char **argv, Invocation *invocation,
                         int *status) {
  Arena *arena = invocation->arena;
  OptionList options = catalog_options(command, arena);
  bool has_format = false;
  for (int code; (code = next_option(command, options, argc, argv, arena)) != -1;) {
    const Option *given = NULL;
    LIST_EACH (option, options)
      given = code_of(option, options) == code ? option : given;
    if (!given) {
      *status = code == 'h' ? usage_help(command) : refuse_option(command, code, argv[optind - 1]);
      return false;
    }
    if (given->choices && !is_choice(optarg, given->choices, arena)) {
      *status = usage_mistake(command, "unknown %s '%s'", given->name, optarg);
      return false;
    }
    if (given->bit)
      apply_option(given->bit, optarg, invocation);
    else
      add_own_option(given->name, optarg ? optarg : "", invocation);
    has_format |= given->bit == OPTION_FORMAT;
  }
  if (command->formats && !has_format)
    infer_format(command->formats, invocation);
  return true;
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
  int status;
  if (!read_options(command, argc, argv, &invocation, &status))
    return status;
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
