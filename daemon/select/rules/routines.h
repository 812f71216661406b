// routines.h: the methods that ran in one recording, each with the change that it met. A routine is
// made when it is first asked for, so that a small change reads little of a large recording.
#pragma once

#include "graph/reader.h"
#include "select/rules/impact.h"

typedef struct Routine {
  uint32_t number; // In the recording.
  const Winnow__Method *method;
  const Member *member; // In the old version; NULL if no change can concern it.
  const Change *change; // Why it needs a proof, or its DM; NULL if it means what it did.
  IdList blocks, calls; // The facts of its blocks, and of the calls that entered it.
} Routine;

typedef struct Routines {
  Impact *impact;
  Reader *recording;
  const RecordingIndex *index;
  Arena *arena;
  Sparse *items;
} Routines;

Routines routines_new(Impact *impact, Reader *recording, Arena *arena);

Routine *routines_at(const Routines *routines, uint32_t number); // That of 0 is empty.
Routine *routines_find(const Routines *routines, const Winnow__Method *method); // Or NULL.
const Member *routines_member(const Routines *routines, Routine *routine);      // Reads its class.
const Winnow__Fact *routines_fact(const Routines *routines, uint32_t index);

// Sets of numbers: all routines; those of these classes; those that a change may concern.
Bitset routines_all(const Routines *routines);
Bitset routines_of_classes(const Routines *routines, TextList classes);
Bitset routines_concerned(const Routines *routines);
