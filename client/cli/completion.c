// completion.c: `winnow completion`, which prints a script for bash or zsh.
#include <stdio.h>

#include "base/text.h"
#include "catalog.h"
#include "usage.h"

// The words that may be a command's arguments. NULL stands for any file.
static const char *choices_of(const Command *command) {
  return command == &completion_command ? "bash zsh" : NULL;
}

static void print_bash_command(const Command *command, Arena *arena) {
  OptionList options = catalog_options(command, arena);
  printf("  %s)\n    options='--help", command->name);
  LIST_EACH (option, options)
    printf(" --%s", option->name);
  printf("'\n    words='%s'\n", choices_of(command) ? choices_of(command) : "");
  LIST_EACH (option, options)
    if (option->choices)
      printf("    [[ $previous != --%s ]] || words='%s'\n", option->name, option->choices);
  puts("    ;;");
}

static void print_bash(Arena *arena) {
  puts("_winnow() {\n"
       "  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
       "  local options='--help --version' words='' i\n"
       "  COMPREPLY=()\n"
       "  for ((i = 2; i < COMP_CWORD; i++)); do\n"
       "    [[ ${COMP_WORDS[i]} == -- ]] || continue\n"
       "    ((i + 1 < COMP_CWORD)) || mapfile -t COMPREPLY < <(compgen -c -- \"$current\")\n"
       "    return 0\n"
       "  done\n"
       "  case $((COMP_CWORD > 1)):${COMP_WORDS[1]} in\n"
       "  0:* | 1:help)");
  printf("    words='");
  for (const Command *const *command = catalog_commands; *command; command++)
    if ((*command)->summary)
      printf("%s ", (*command)->name);
  puts("help'\n    ;;\n  esac\n  ((COMP_CWORD == 1)) || case ${COMP_WORDS[1]} in");
  for (const Command *const *command = catalog_commands; *command; command++)
    if ((*command)->summary)
      print_bash_command(*command, arena);
  puts("  esac\n"
       "  [[ $current != -* ]] || words=$options\n"
       "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
       "}\n"
       "complete -o default -F _winnow winnow");
}

// For use between single quotes, where a colon would end a field.
static const char *zsh_text(const char *text, Arena *arena) {
  return text_replace(arena, text_replace(arena, text, "'", "'\\''"), ":", "\\:");
}

static void print_zsh_command(const Command *command, Arena *arena) {
  OptionList options = catalog_options(command, arena);
  printf("%s)\n  _arguments -S '--help[show help]'", command->name);
  LIST_EACH (option, options) {
    printf(" \\\n    '*--%s%s[%s]", option->name, *option->value ? "=" : "",
           zsh_text(option->help, arena));
    if (*option->value)
      printf(":%s:%s", option->value,
             option->choices ? text_format(arena, "(%s)", option->choices) : "_files");
    putchar('\'');
  }
  if (choices_of(command))
    printf(" \\\n    ':argument:(%s)'", choices_of(command));
  else if (command->most_arguments)
    printf(" \\\n    '%s'", command->wraps_command ? "*::command:_normal" : "*:argument:_files");
  puts("\n  ;;");
}

static void print_zsh(Arena *arena) {
  puts("#compdef winnow\n\nlocal -a subcommands=(");
  for (const Command *const *command = catalog_commands; *command; command++)
    if ((*command)->summary)
      printf("  '%s:%s'\n", (*command)->name, zsh_text((*command)->summary, arena));
  puts(")\n"
       "if ((CURRENT == 2)); then\n"
       "  _describe command subcommands\n"
       "  return\n"
       "fi\n"
       "shift words\n"
       "((CURRENT--))\n"
       "case $words[1] in");
  for (const Command *const *command = catalog_commands; *command; command++)
    if ((*command)->summary)
      print_zsh_command(*command, arena);
  puts("esac");
}

static int run(const Invocation *invocation) {
  const char *shell = invocation->arguments[0];
  if (!text_equal(shell, "bash") && !text_equal(shell, "zsh"))
    return usage_mistake(&completion_command, "unknown shell '%s'", shell);
  (text_equal(shell, "bash") ? print_bash : print_zsh)(invocation->arena);
  return EXIT_OK;
}

const Command completion_command = {
    .name = "completion",
    .synopsis = "bash|zsh",
    .summary = "print a shell's completion script",
    .description = "Prints the script that completes commands, options and formats. Installing\n"
                   "winnow puts both where the shells look. Otherwise, for bash:\n"
                   "\n"
                   "  source <(winnow completion bash)\n"
                   "\n"
                   "For zsh, save it as _winnow in a folder of $fpath.",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
