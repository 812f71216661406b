// resolve.h: what a name in a Java file stands for, by the scoping rules of JLS 6.5. Type variables
// and locals are the caller's business. Results are the JVM's names, in the index's arena.
#pragma once

#include "source/index.h"

typedef struct Scope {
  Unit *unit;
  const SkimmedType *type; // In whose body the name is; NULL outside all.
} Scope;

// The type that a name, with or without dots, must be. For a type that is neither in the project
// nor in a library this is a guess; see guess.h.
const char *resolve_type(Scope scope, const char *name);

// The type that a simple name is, if one is in scope for certain; or NULL.
const char *resolve_known_type(Scope scope, const char *name);

typedef struct Binding {
  const char *type; // The enclosing or imported type that has the member; NULL if none is known.
  uint32_t flags;
} Binding;

Binding resolve_member(Scope scope, const char *name, bool is_method);
