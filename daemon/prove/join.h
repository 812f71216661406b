// join.h: what two states at the same place have in common. This is how loops close: assume what is
// equal on entry, drop what the body breaks, and repeat until a turn breaks nothing.
#pragma once

#include "prove/state.h"

// Returns NULL if `known` covers `next`: its symbols can be chosen so that it is `next`, facts and
// all. Otherwise returns a state that covers both, in which values that were equal in each still
// are.
State *join(World *world, const State *known, const State *next);
