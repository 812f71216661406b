// output.h: an answer that goes to standard output or to a file.
#pragma once

#include "base/bytes.h"

// A NULL `path` is standard output. A regular file is replaced whole or not at all. Prints any
// error, and returns the exit code.
int output_write(const char *path, Bytes content, Arena *arena);
