// context.h: the place in a file that is being outlined.
#pragma once

#include "source/resolve.h"

typedef struct Context {
  const struct Context *outer; // Of the enclosing class, or NULL.
  Scope scope;
  const Node *declaration; // A class or method, which may declare type variables.
  Arena *arena;            // For the outline.
  Arena *scratch;          // Lives as long as the tree.
} Context;

Context context_inside(const Context *outer, const Node *declaration);

// The declaration of the type variable `name`, or NULL. `*owner` is where it is declared.
const Node *context_type_variable(const Context *context, const char *name, const Context **owner);

// Appends the descriptor of the erased `type`, with any further `dimensions`.
void context_erase(const Context *context, const Node *type, const Node *dimensions, Buffer *out);
