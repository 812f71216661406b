// finals.h: what is known of a final field of the project, where both versions agree.
#pragma once

#include "prove/machine.h"

typedef struct Final {
  // It cannot change while the side's outermost method runs. Only a constructor or initialiser
  // writes it, and one that is under way further out waits for that method to return.
  bool is_stable;
  const char *exact_class; // Of every object that is stored to it, or NULL.
} Final;

// `field` may be NULL.
Final finals_examine(Machine *machine, const Member *field);
