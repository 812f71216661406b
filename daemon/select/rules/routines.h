// routines.h: the methods that ran in one recording, each with the change that it met.
#pragma once

#include "select/rules/impact.h"

typedef struct Routine {
  const Winnow__Method *method;
  const Member *member; // In the old version; NULL if no change can concern it.
  const Change *change; // Why it needs a proof, or its DM; NULL if it means what it did.
  IdList blocks, calls; // The facts of its blocks, and of the calls that entered it.
} Routine;

typedef struct Routines {
  Impact *impact;
  const Recording *recording;
  Arena *arena;
  Routine *items; // By the recording's numbers, so item 0 is empty.
  Table by_name;
} Routines;

Routines routines_index(Impact *impact, const Recording *recording, Arena *arena);

Routine *routines_find(const Routines *routines, const Winnow__Method *method); // Or NULL.
const Member *routines_member(const Routines *routines, Routine *routine);      // Reads its class.
const Winnow__Fact *routines_fact(const Routines *routines, uint32_t index);

#define ROUTINES_EACH(routine, routines)                                                           \
  for (Routine *routine = (routines)->items + 1;                                                   \
       routine <= (routines)->items + (routines)->recording->methods.count; routine++)
