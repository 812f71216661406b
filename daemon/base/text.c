#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"

char *text_copy(Arena *arena, const char *text) {
  return arena_copy(arena, text, strlen(text) + 1);
}

char *text_slice(Arena *arena, const char *start, size_t size) {
  char *text = arena_alloc(arena, size + 1, 1);
  if (size)
    memcpy(text, start, size);
  return text;
}

char *text_vformat(Arena *arena, const char *format, va_list arguments) {
  char common[256]; // Most texts fit, and are then formatted only once.
  va_list measured;
  va_copy(measured, arguments);
  int length = vsnprintf(common, sizeof common, format, measured);
  va_end(measured);
  size_t size = length < 0 ? 0 : (size_t)length;
  if (size < sizeof common)
    return text_slice(arena, common, size);
  char *text = arena_alloc(arena, size + 1, 1);
  (void)vsnprintf(text, size + 1, format, arguments);
  return text;
}

char *text_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = text_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

char *text_replace(Arena *arena, const char *text, const char *old, const char *replacement) {
  Buffer result = {.arena = arena};
  for (const char *found = strstr(text, old); found; found = strstr(text, old)) {
    buffer_add(&result, text, (size_t)(found - text));
    buffer_add(&result, replacement, strlen(replacement));
    text = found + strlen(old);
  }
  buffer_add(&result, text, strlen(text));
  return buffer_text(&result);
}

bool text_equal(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

bool text_starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
  size_t length = strlen(text), suffix_length = strlen(suffix);
  return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool text_list_has(const TextList *list, const char *text) {
  LIST_EACH (item, *list)
    if (text_equal(*item, text))
      return true;
  return false;
}

static int compare_texts(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void text_list_sort(TextList *list) {
  if (list->count > 1)
    qsort((void *)list->items, list->count, sizeof(const char *), compare_texts);
}
