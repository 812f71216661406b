// text.h: terminated UTF-8 strings.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#include "base/arena.h"
#include "base/list.h"

char *text_copy(Arena *arena, const char *text);
char *text_slice(Arena *arena, const char *start, size_t size);
char *text_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *text_vformat(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

// Returns a copy with every `old`, which is not empty, replaced.
char *text_replace(Arena *arena, const char *text, const char *old, const char *replacement);

bool text_equal(const char *a, const char *b); // NULL equals only NULL.
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

bool text_list_has(const TextList *list, const char *text);
void text_list_sort(TextList *list); // By bytes.
