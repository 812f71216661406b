// finding.h: what is found of one record, in a form that needs neither of the two versions.
#pragma once

#include "select/rules/cause.h"

// A Cause, with its change as the protocol describes it.
typedef struct Charge {
  Winnow__Decision__Cause kind;
  const char *reason;
  Winnow__Change *change; // Or NULL.
} Charge;

const Charge *charge_of(const Cause *cause, Arena *arena); // Copies. NULL gives NULL.

typedef struct Finding {
  const Charge *cause;      // NULL if the record holds.
  Winnow__Change *harmless; // A change that it meets and that is proved not to matter, or NULL.
  // Where the cause was met.
  bool is_in_span;
  uint32_t span;
  uint32_t method; // Or 0.
} Finding;

// Keeps the first cause, but prefers one that has a call path to show.
void finding_merge(Finding *into, Finding next);
