// locals.h: the names that a body declares for itself, as a walk from its start meets them. A scope
// may be taken for a little larger than it is.
#pragma once

#include "source/context.h"

typedef struct Local {
  const char *end;   // Of its scope, in the text.
  uint32_t position; // Of a parameter, from 1; otherwise zero.
  const Node *name;  // Where it is declared.
} Local;

// Start one as `(Locals){.context = context}`.
typedef struct Locals {
  const Context *context;
  Table variables, methods, types;        // Name to Local.
  LIST(struct LocalSupertype) supertypes; // Of the local and anonymous classes.
  const char *class_end;                  // Of the outermost of those that was met last.
} Locals;

void locals_add_parameters(Locals *locals, const Node *declaration);

// Takes note of what `node` declares. Returns true if it is itself the name of something local.
bool locals_visit(Locals *locals, const Node *node);

// Each looks for a name as it is seen from the place `at`.
const Local *locals_variable(const Locals *locals, const char *name, const char *at);
bool locals_have_type(const Locals *locals, const char *name, const char *at);
bool locals_have_member(const Locals *locals, const char *name, bool is_method, const char *at);
bool locals_in_class(const Locals *locals, const char *at);
