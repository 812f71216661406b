#include "source/text_block.h"

#include <string.h>

enum { QUOTES = 3 };

static bool is_space(char c) {
  return c == ' ' || c == '\t' || c == '\f';
}

static const char *line_end(const char *line, const char *end) {
  const char *found = memchr(line, '\n', (size_t)(end - line));
  return found ? found : end;
}

// Blank lines do not count, except the last.
static size_t common_indentation(const char *line, const char *end) {
  size_t least = SIZE_MAX;
  for (; line <= end; line = line_end(line, end) + 1) {
    size_t size = 0;
    while (is_space(line[size]))
      size++;
    if (line[size] != '\n' && size < least)
      least = size;
  }
  return least;
}

Bytes text_block_content(const Token *block, Arena *arena) {
  const char *end = block->start + block->size - QUOTES;
  const char *line = line_end(block->start + QUOTES, end);
  line = line < end ? line + 1 : block->start + QUOTES;
  size_t indentation = common_indentation(line, end);
  Buffer content = {.arena = arena};
  for (; line <= end; line = line_end(line, end) + 1) {
    size_t size = (size_t)(line_end(line, end) - line);
    while (size && is_space(line[size - 1]))
      size--;
    if (size)
      buffer_add(&content, line + indentation, size - indentation);
    buffer_add(&content, "\n", 1);
  }
  content.size--;
  return buffer_bytes(&content);
}
