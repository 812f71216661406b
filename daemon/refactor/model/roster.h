// roster.h: what a class has, by name. Its tables are filled when first asked, since a generated
// class may have thousands of members, each of which asks.
#pragma once

#include "refactor/model/entity.h"

struct Roster *roster_new(Arena *arena); // For a class's `roster`.

EntityList roster_methods(const Entity *class, const char *name);
Entity *roster_method(const Entity *class, const char *name); // The first, or NULL.
Entity *roster_field(const Entity *class, const char *name);  // Or NULL.

// Whether the name is anywhere in the class, which may be NULL.
bool roster_mentions(const Entity *class, const char *name);
