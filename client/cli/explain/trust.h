// trust.h: what shadow runs and audits found, in words.
#pragma once

#include <stdbool.h>

#include "base/arena.h"
#include "protocol.pb-c.h"

typedef struct Trust {
  bool shadow, audit; // Whether there was one.
  uint64_t would_skip, would_save_micros, audited, missed, unfinished;
} Trust;

void trust_add(Trust *sum, const Winnow__RunSummary *summary); // Accepts NULL.

// "shadow: would have skipped 5 tests and saved 2 s; 1 miss". NULL if there was neither.
const char *trust_describe(Trust trust, Arena *arena);

const char *trust_describe_miss(const char *test, Arena *arena);
