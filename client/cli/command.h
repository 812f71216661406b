// command.h: what a command of `winnow` is, and what all of them share.
#pragma once

#include <winnow/winnow.h>

#include "base/error.h"
#include "base/list.h"
#include "base/table.h"

// Scripts rely on these. `run` exits as its command does.
typedef enum ExitCode {
  EXIT_OK = 0,
  EXIT_FAILED = 1,
  EXIT_USAGE = 2,
  EXIT_NOT_RUNNING = 3,
  EXIT_UNREACHABLE = 4,
  EXIT_BAD_INPUT = 5,
  EXIT_STALE = 6,
  EXIT_STORE = 7,
  EXIT_NOT_PROVED = 8,
  EXIT_BUILD_FAILED = 9,
  EXIT_NOTHING_TO_RUN = 10,
  EXIT_PROBLEM_FOUND = 11,
  EXIT_MISSED = 12,
} ExitCode;

typedef enum Format {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_MARKDOWN,
  FORMAT_DOT,
  FORMAT_HTML,
  FORMAT_LCOV,
  FORMAT_JACOCO,
  FORMAT_SVG,
} Format;

typedef struct Invocation {
  Arena *arena;
  Format format;
  WinnowTool tool; // Whose filter is the format, or 0.
  bool all, by_class, no_proofs, tests, if_claimed, exit_code;
  TextList ignored;
  Table own_options;  // See command_option().
  const char *output; // A file, or NULL for standard output.
  char **arguments;   // Ended by NULL.
  char **build;       // The same, or NULL.
} Invocation;

typedef enum CommandOption {
  OPTION_FORMAT = 1 << 0,
  OPTION_ALL = 1 << 1,
  OPTION_GRANULARITY = 1 << 2,
  OPTION_NO_PROOFS = 1 << 3,
  OPTION_TESTS = 1 << 4,
  OPTION_IF_CLAIMED = 1 << 5,
  OPTION_IGNORE = 1 << 6,
  OPTION_OUTPUT = 1 << 7,
  OPTION_EXIT_CODE = 1 << 8,
} CommandOption;

typedef struct Option {
  CommandOption bit; // 0 for one of a command's own.
  const char *name;
  char letter;       // Or 0.
  const char *value; // What help calls it; "" if it takes none.
  const char *help;
  const char *choices; // With spaces between; or NULL.
} Option;

typedef struct Command {
  const char *name;
  const char *synopsis; // What follows the name.
  const char *summary;  // NULL keeps a plumbing command out of the list.
  const char *description;
  unsigned options;          // CommandOption bits.
  const Option *own_options; // That no other command has; ended by one with no name.
  const char *formats;       // With spaces between, the default first. NULL is "text json".
  int fewest_arguments, most_arguments;
  bool wraps_command; // Its options end at its first argument.
  bool takes_build;   // What follows `--` is a command, and none of its arguments.
  int (*run)(const Invocation *invocation);
} Command;

extern const Command run_command, record_command, select_command, changes_command, verify_command,
    why_command, graph_command, tests_command, suspects_command, report_command, coverage_command,
    stats_command, completion_command, manual_command, config_command, doctor_command,
    status_command, stop_command, gc_command, export_command, import_command, push_command,
    pull_command, replay_command, relay_command;

enum { PROMPT_TIMEOUT_SECONDS = 60, QUERY_TIMEOUT_SECONDS = 600 };

// The value of one of the command's own options: "" if it takes none, NULL if it was not given.
const char *command_option(const Invocation *invocation, const char *name);
// Every value of one that may be repeated, in order.
TextList command_option_values(const Invocation *invocation, const char *name);

// Replaces `*seconds` with WINNOW_TIMEOUT, if that is set.
bool command_timeout(double *seconds, WinnowError *error);

// The client is closed with the invocation's arena. WINNOW_TIMEOUT overrides the options.
WinnowClient *command_connect(const Invocation *invocation, WinnowOptions options,
                              WinnowError *error);

// Connects for a question that may take long, starting the daemon if need be.
WinnowClient *command_connect_for_query(const Invocation *invocation, WinnowError *error);

// Each prints the error and returns its exit code.
int command_fail(const WinnowError *error);
int command_fail_locally(const Error *err);
