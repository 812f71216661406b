// catalog.h: the commands and options that there are. Help, man pages and completion come from it.
#pragma once

#include "command.h"

typedef LIST(Option) OptionList;

extern const Command *const catalog_commands[]; // Ended by NULL.

// Help's paragraphs on all commands. Each has a title line, and indented lines below it.
extern const char catalog_variables[], catalog_statuses[];

const Command *catalog_find(const char *name); // NULL if there is none.
OptionList catalog_options(const Command *command, Arena *arena);
