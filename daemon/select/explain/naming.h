// naming.h: from what a person typed to the name that they mean.
#pragma once

#include "base/error.h"
#include "base/list.h"

// Whether `end` is the name, or an end of it that begins at one of its parts.
bool naming_ends_with(const char *name, const char *end);

// Gives the one of `names`, which may repeat, that is `typed` or else ends in it. The error lists
// the candidates, or names that are near. `noun` is what they name, as in "recorded test".
bool naming_choose(TextList names, const char *typed, const char *noun, Arena *arena,
                   const char **out, Error *err);
