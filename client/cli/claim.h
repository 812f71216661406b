// claim.h: whether a commit message says that the commit is a refactoring.
#pragma once

#include "base/arena.h"

// Returns the words that say so, or NULL.
const char *claim_find(const char *message, Arena *arena);
