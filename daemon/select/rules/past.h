// past.h: the earlier snapshots of a suite, each compared with today's when it is first needed.
#pragma once

#include "select/rules/impact.h"
#include "select/suite/suite.h"

// It has a cause if nothing recorded on it can hold, and else an impact, unless it is today's.
typedef struct Past {
  const Cause *cause;
  Impact *impact;
  // The places in today's program of the classes whose code may have been heeded so far: those that
  // differ by more than the bodies of methods, and those that were consulted while it was watched.
  Bitset consulted;
} Past;

typedef struct Pasts Pasts;

Pasts *pasts_new(const Suite *suite, bool proves, Arena *arena);
Past *pasts_get(Pasts *pasts, Bytes snapshot);

// Until the next call, notes in `past` what is consulted of today's program. NULL ends that.
void pasts_watch(const Pasts *pasts, Past *past);
