// dangling.h: classes that still name one that is gone, as after a build that did not recompile
// them. The JVM may refuse to link such a class, whichever of its members a test wants.
#pragma once

#include "select/rules/cause.h"

typedef struct Dangling Dangling;

Dangling *dangling_new(const ChangeSet *set, Arena *arena);

bool dangling_is_possible(const Dangling *dangling); // Some class is gone.

// Why a test that links this class, and so its supertypes, must run; or NULL.
const Cause *dangling_in(Dangling *dangling, const char *class_name);
