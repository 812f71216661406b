// references.h: finds the instructions whose reference now resolves to another member, or to none,
// although they are the same as before.
#pragma once

#include "change/change.h"
#include "graph/recording.h"

typedef struct References {
  Arena *arena;
  Program *program; // The old version.
  Table changes;    // A member's name to the changes that move references to it.
  Table sites;      // A method to its instructions that have such a reference.
} References;

// Takes an LCm or LCf that has a member, or the DM of a method without code.
void references_add(References *references, const Change *change);

// Returns a change that moves a reference in the block, or NULL.
const Change *references_find(References *references, const Winnow__Method *method,
                              const Winnow__Fact *block);
