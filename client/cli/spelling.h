// spelling.h: suggestions for a mistyped word.
#pragma once

#include <stddef.h>

// Returns the name that `word` is most likely a slip for, or NULL if none is near.
const char *spelling_nearest(const char *word, const char *const *names, size_t count);
