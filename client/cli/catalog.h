// catalog.h: the commands and options that there are. Help, man pages and completion come from it.
#pragma once

#include "command.h"

typedef struct Option {
  CommandOption bit;
  const char *name;
  char letter;       // Or 0.
  const char *value; // What help calls it; "" if it takes none.
  const char *help;
  const char *choices; // With spaces between; or NULL.
} Option;

typedef LIST(Option) OptionList;

extern const Command *const catalog_commands[]; // Ended by NULL.

// Help's paragraphs on all commands. Each has a title line, and indented lines below it.
extern const char catalog_variables[], catalog_statuses[];

const Command *catalog_find(const char *name); // NULL if there is none.
OptionList catalog_options(const Command *command, Arena *arena);
