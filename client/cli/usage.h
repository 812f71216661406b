// usage.h: the help of commands, and the reading of their arguments.
#pragma once

#include "command.h"

// Each prints, and returns the exit code.
int usage_help(const Command *command); // For all of winnow if `command` is NULL.
int usage_unknown(const char *word);
int usage_mistake(const Command *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Reads `argv`, which starts with the command's name, and runs the command.
int usage_run(const Command *command, int argc, char **argv, Arena *arena);
