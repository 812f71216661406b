// capture.h: running a program for what it prints.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct Captured {
  int status;   // As waitpid() gives it.
  char *output; // Two terminators follow.
  size_t size;
  const char *complaint; // The first line of its standard error.
} Captured;

// Fails if the program cannot be started, or has to be killed after `seconds`, unless they are 0.
bool capture_run(const char *const *command, double seconds, Arena *arena, Captured *out,
                 Error *err);
