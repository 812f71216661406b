// references.h: finds the methods in which a reference may now resolve to another member, or fail
// to link, although their code is the same. Those need a proof like any changed method.
#pragma once

#include "change/change.h"

typedef struct References {
  Arena *arena;
  Program *program; // The old version.
  Table changes;    // A member's name to the changes that move references to it.
} References;

// Takes an LCm or LCf that has a member, or the DM, DF or CD of a member.
void references_add(References *references, const Change *change);

// Returns a change that moves a reference in the method, or NULL.
const Change *references_find(const References *references, const Member *method);
