// spelling.h: suggestions for a mistyped word.
#pragma once

#include "base/arena.h"

// How many letters must be added, dropped, replaced or swapped with the next to turn `a` into `b`.
size_t spelling_distance(const char *a, const char *b, Arena *arena);

// Returns the name that `word` is most likely a slip for, or NULL if none is near.
const char *spelling_nearest(const char *word, const char *const *names, size_t count);
