// guess.h: names from third-party code, which sources alone cannot resolve. A guess need not be
// right. It must be the same in both versions unless their imports could bind the name differently.
// Where several imports might supply a name, the guess lists them all: `org/a|org/b/Name`.
#pragma once

#include "source/index.h"

bool guess_is_type_name(const char *name); // By Java's conventions.

// For a simple name that no known type has.
const char *guess_type(const Unit *unit, const char *name, Arena *arena);

// The unknown type that a static import on demand takes `name` from, or NULL if there can be none.
const char *guess_owner(const Unit *unit, const char *name, Arena *arena);
