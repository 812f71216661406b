// fills.h: finds the code that filled shared state. Private to this folder.
//
// The recorder tells only that a state changed during a span. A later test that finds the state
// filled would, run alone, fill it itself. So it inherits from that span the call trees of
// - the methods that touched the state, and
// - if it runs them too, their callers, the methods that were passed the state and those of the
//   objects that hold it, where a hit and a miss part ways; see forks.h.
#pragma once

#include "graph/ledger.h"

// Adds to each state that a recorded span changed.
void fills_find(Ledger *ledger, const Part *span);

// Adds what a span did to instances of a class that it had not made.
void fills_find_in_instances(Ledger *ledger, const Part *span, KnownClass *class);
