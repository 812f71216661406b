// main.c: `winnow`, from its first argument to a command.
#include <stdio.h>

#include "base/text.h"
#include "catalog.h"
#include "print.h"
#include "usage.h"

static int help(const char *topic) {
  const Command *command = topic ? catalog_find(topic) : NULL;
  return topic && !command ? usage_unknown(topic) : usage_help(command);
}

static int dispatch(int argc, char **argv, Arena *arena) {
  if (argc < 2)
    return usage_mistake(NULL, "a command is missing, as in 'winnow run -- mvn test'");
  const char *word = argv[1];
  if (text_equal(word, "--help") || text_equal(word, "-h") || text_equal(word, "help"))
    return help(argv[2]);
  if (text_equal(word, "--version")) {
    print_line("winnow %s", winnow_version());
    return EXIT_OK;
  }
  const Command *command = catalog_find(word);
  return command ? usage_run(command, argc - 1, argv + 1, arena) : usage_unknown(word);
}

int main(int argc, char **argv) {
  Arena *arena = arena_new();
  int status = dispatch(argc, argv, arena);
  arena_free(arena);
  // A selection that was cut short would have a build skip tests.
  if (fflush(stdout) != 0 || ferror(stdout)) {
    print_note("cannot write the answer to standard output");
    return EXIT_FAILED;
  }
  return status;
}
