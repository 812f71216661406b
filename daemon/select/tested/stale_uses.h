// stale_uses.h: whether a piece of source uses a name or signature that only the old version has.
#pragma once

#include "select/tested/compiled_uses.h"
#include "select/tested/losses.h"
#include "select/tested/typing.h"

typedef struct Inspection {
  const Losses *losses;
  CompiledUses *compiled;
  Typing typing;   // Of an import, a class's header or a member, against the new version.
  Scope old_scope; // The same place, as if it stood among the old sources.
} Inspection;

// What is wrong with `node` itself, leaving aside the nodes inside it.
Loss stale_use_at(Inspection *inspection, const Node *node);
