// inherit.h: all that a test depends on, from what it ran itself. Private to this folder.
#pragma once

#include "graph/ledger.h"

// Returns `own`, the test's span first, followed by every part that those inherit, transitively.
// Tests are to be given in the order in which they ran.
PartList inherit_all(Ledger *ledger, PartList own, Arena *arena);
