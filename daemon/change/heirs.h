// heirs.h: the classes from which a lookup may land elsewhere after a set of changes, and for which
// names. They are those at or below a class whose members or supertypes changed.
#pragma once

#include "change/change.h"

// What changed in one class.
typedef struct Legacy {
  bool everything; // Its supertypes changed, or it came or went.
  Table names;     // A set, of fields and methods alike.
} Legacy;

typedef LIST(const Legacy *) Heir;

// Maps the old names of such project classes to an Heir. Reads nothing if no declaration changed.
Table heirs_find(const ChangeSet *set, Arena *arena);

bool heir_inherits(const Heir *heir, const char *member_name);
