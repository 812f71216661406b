#include "classfile/syntax.h"

#include <string.h>

#include "base/text.h"

enum { DIMENSION_LIMIT = 255, PARAMETER_LIMIT = 255, SURROGATE_PAIR_SIZE = 6 };

// Each skip_ function returns what follows the part that it names, or NULL if that is malformed.

static const char *skip_simple_name(const char *text) {
  size_t length = strcspn(text, ".;[/");
  return length ? text + length : NULL;
}

static const char *skip_class_name(const char *text) {
  text = skip_simple_name(text);
  while (text && *text == '/')
    text = skip_simple_name(text + 1);
  return text;
}

static const char *skip_type(const char *text) {
  size_t dimensions = strspn(text, "[");
  text += dimensions;
  if (dimensions > DIMENSION_LIMIT || !*text)
    return NULL;
  if (*text != 'L')
    return strchr("BCDFIJSZ", *text) ? text + 1 : NULL;
  text = skip_class_name(text + 1);
  return text && *text == ';' ? text + 1 : NULL;
}

static const char *skip_method_descriptor(const char *text) {
  if (*text++ != '(')
    return NULL;
  for (int count = 0; text && *text != ')'; count++)
    text = count < PARAMETER_LIMIT ? skip_type(text) : NULL;
  if (!text)
    return NULL;
  return text[1] == 'V' ? text + 2 : skip_type(text + 1);
}

static bool is_end(const char *text) {
  return text && !*text;
}

bool syntax_allows(Syntax syntax, const char *text) {
  switch (syntax) {
  case SYNTAX_ANY:
    return true;
  case SYNTAX_CLASS_NAME:
    return is_end(skip_class_name(text));
  case SYNTAX_CLASS_OR_ARRAY:
    return is_end(*text == '[' ? skip_type(text) : skip_class_name(text));
  case SYNTAX_FIELD_NAME:
    return is_end(skip_simple_name(text));
  case SYNTAX_METHOD_NAME:
    return (*text && !strpbrk(text, ".;[/<>")) || text_equal(text, "<init>") ||
           text_equal(text, "<clinit>");
  case SYNTAX_FIELD_DESCRIPTOR:
    return is_end(skip_type(text));
  case SYNTAX_METHOD_DESCRIPTOR:
    return is_end(skip_method_descriptor(text));
  case SYNTAX_CLASS_DESCRIPTOR:
    return *text == 'L' && is_end(skip_type(text));
  }
  return false;
}

const char *syntax_name(Syntax syntax) {
  static const char *const names[] = {
      [SYNTAX_ANY] = "text",
      [SYNTAX_CLASS_NAME] = "class name",
      [SYNTAX_CLASS_OR_ARRAY] = "class name",
      [SYNTAX_FIELD_NAME] = "field name",
      [SYNTAX_METHOD_NAME] = "method name",
      [SYNTAX_FIELD_DESCRIPTOR] = "field descriptor",
      [SYNTAX_METHOD_DESCRIPTOR] = "method descriptor",
      [SYNTAX_CLASS_DESCRIPTOR] = "class descriptor",
  };
  return names[syntax];
}

bool syntax_is_modified_utf8(Bytes bytes) {
  for (size_t i = 0; i < bytes.size;) {
    uint8_t first = bytes.data[i++];
    if (first && first < 0x80)
      continue;
    if (first < 0xC0 || first >= 0xF0)
      return false;
    for (int following = first < 0xE0 ? 1 : 2; following; following--)
      if (i == bytes.size || (bytes.data[i++] & 0xC0) != 0x80)
        return false;
  }
  return true;
}

static bool is_surrogate_pair(const uint8_t *at) {
  return at[0] == 0xED && (at[1] & 0xF0) == 0xA0 && at[3] == 0xED && (at[4] & 0xF0) == 0xB0;
}

static uint8_t *write_surrogate_pair(uint8_t *out, const uint8_t *pair) {
  uint32_t high = (pair[1] & 0x0FU) << 6 | (pair[2] & 0x3FU);
  uint32_t low = (pair[4] & 0x0FU) << 6 | (pair[5] & 0x3FU);
  uint32_t point = 0x10000 + (high << 10 | low);
  *out++ = (uint8_t)(0xF0 | point >> 18);
  for (int shift = 12; shift >= 0; shift -= 6)
    *out++ = (uint8_t)(0x80 | (point >> shift & 0x3F));
  return out;
}

const char *syntax_standard_utf8(Arena *arena, const char *text) {
  if (!strchr(text, 0xED))
    return text;
  char *standard = arena_alloc(arena, strlen(text) + 1, 1);
  uint8_t *out = (uint8_t *)standard;
  for (const uint8_t *at = (const uint8_t *)text; *at;) {
    if (is_surrogate_pair(at)) {
      out = write_surrogate_pair(out, at);
      at += SURROGATE_PAIR_SIZE;
    } else {
      *out++ = *at++;
    }
  }
  return standard;
}
