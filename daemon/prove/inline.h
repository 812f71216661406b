// inline.h: where the sides disagree at a call whose target is certain, the callee is inlined.
#pragma once

#include "prove/machine.h"

typedef struct Inlining {
  const Body *body; // NULL if the side stays where it is.
  // The receivers, by their old names where they have one, for which the call lands elsewhere.
  TextList other_receivers;
} Inlining;

// Says what to inline on each of two sides whose events do not match. `only_changed` keeps to
// callees that were added, deleted or may have changed.
void inline_choose(Machine machines[SIDE_COUNT], bool only_changed, Inlining out[SIDE_COUNT]);

// The same while one side is at a question: the other's callee, if only its version has it.
void inline_unmatchable(Machine machines[SIDE_COUNT], Inlining out[SIDE_COUNT]);

// The same for a call that matches: both callees, if their code differs or a constructor
// constructs.
void inline_rewritten(Machine machines[SIDE_COUNT], Inlining out[SIDE_COUNT]);
