// cause.h: why a test must run.
#pragma once

#include "change/change.h"
#include "protocol.pb-c.h"

#define CAUSE(kind) WINNOW__DECISION__CAUSE__##kind

typedef struct Cause {
  Winnow__Decision__Cause kind;
  const char *reason;   // One line for people.
  const Change *change; // Or NULL.
} Cause;

const Cause *cause_new(Arena *arena, Winnow__Decision__Cause kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// `how` tells how the change reaches a test, where that is not by running it; or is NULL.
const Cause *cause_of_change(Arena *arena, const Change *change, const char *how);
