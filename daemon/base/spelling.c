#include "base/spelling.h"

#include <string.h>

enum { MOST_EDITS = 2, SHORT_WORD = 4 };

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

size_t spelling_distance(const char *a, const char *b, Arena *arena) {
  size_t rows = strlen(a) + 1, width = strlen(b) + 1;
  size_t *edits = ARENA_ARRAY(arena, size_t, rows * width);
  for (size_t i = 0; i < rows; i++) {
    for (size_t j = 0; j < width; j++) {
      size_t at = i * width + j;
      if (i == 0 || j == 0) {
        edits[at] = i + j;
        continue;
      }
      edits[at] = smaller(smaller(edits[at - 1], edits[at - width]) + 1,
                          edits[at - width - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        edits[at] = smaller(edits[at], edits[at - 2 * width - 2] + 1);
    }
  }
  return edits[rows * width - 1];
}

const char *spelling_nearest(const char *word, const char *const *names, size_t count) {
  Arena *arena = arena_new();
  const char *nearest = NULL;
  size_t fewest = (strlen(word) < SHORT_WORD ? 1 : MOST_EDITS) + 1;
  for (size_t i = 0; i < count; i++) {
    size_t edits = spelling_distance(word, names[i], arena);
    // Of two that are as near, one of the word's own length wins: letters are often swapped.
    if (edits < fewest || (nearest && edits == fewest && strlen(names[i]) == strlen(word) &&
                           strlen(nearest) != strlen(word))) {
      fewest = edits;
      nearest = names[i];
    }
  }
  arena_free(arena);
  return nearest;
}
