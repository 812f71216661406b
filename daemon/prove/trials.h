// trials.h: the proofs of all that differs between two versions, taken together.
#pragma once

#include "change/change.h"
#include "prove/prove.h"

// Start one as `(Trials){.program = before, .arena = arena}`.
typedef struct Trials {
  Program *program;
  Arena *arena;
  Table proofs, deleted, redirected; // By an old method's address.
  Table matched;                     // The names and descriptors of calls that both sides make.
} Trials;

void trials_add(Trials *trials, const Change *change, const Winnow__Proof *proof); // Or NULL.

// The proof of an old method against its counterpart; NULL if it needed none.
const Winnow__Proof *trials_find(const Trials *trials, const Member *method);

// Whether calls that landed in the old method now land in another.
bool trials_is_redirected(const Trials *trials, const Member *method);

// Whether both sides of some proof make a call with the old method's name and descriptor.
bool trials_still_call(const Trials *trials, const Member *method);

// Whether an old method has callers, and all are proved with it inlined, so that its own change
// does not matter. That is how parameters are reordered.
bool trials_absorb(const Trials *trials, const Member *method);
