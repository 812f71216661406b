// calls.h: one span's facts, indexed by method, from which call trees are cut. Private to this
// folder.
#pragma once

#include "graph/ledger.h"

// A method's facts, the methods that it called, and the CALL facts that led to it.
typedef struct MethodCalls {
  IdList facts, callees, callers;
} MethodCalls;

typedef struct Calls {
  Ledger *ledger;
  const Part *span;
  Arena *scratch;
  IdList methods; // Those that have facts.
  Sparse by_method;
} Calls;

Calls calls_index(Ledger *ledger, const Part *span, Arena *scratch);

const MethodCalls *calls_of(const Calls *calls, uint32_t method);
const KnownFact *calls_fact(const Calls *calls, uint32_t index);
const KnownMethod *calls_method(const Calls *calls, uint32_t number);

// `root`, and all that it led to in the span. A lambda counts for the method that made it too,
// since it may run later or on another thread.
IdList calls_tree(const Calls *calls, uint32_t root);

// Adds the facts of a tree to `*part`, which is made, with `name`, if it is NULL.
void calls_add_tree(const Calls *calls, IdList tree, const char *name, Part **part);
