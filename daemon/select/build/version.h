// version.h: the versions of tools and libraries.
#pragma once

#include <stdbool.h>

#include "base/arena.h"

// Whether a version such as 3.0.0-M5 is MAJOR.MINOR or later.
bool version_is_at_least(const char *version, long major, long minor);

// The version in the name of the first of `paths` that is `artifact`-VERSION.jar, or NULL.
const char *version_of_jar(char *const *paths, size_t count, const char *artifact, Arena *arena);
