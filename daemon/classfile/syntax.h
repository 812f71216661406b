// syntax.h: the encoding of a class file's text, and the grammar of its names and descriptors.
#pragma once

#include "base/bytes.h"

typedef enum Syntax {
  SYNTAX_ANY,
  SYNTAX_CLASS_NAME,
  SYNTAX_CLASS_OR_ARRAY,
  SYNTAX_FIELD_NAME,
  SYNTAX_METHOD_NAME,
  SYNTAX_FIELD_DESCRIPTOR,
  SYNTAX_METHOD_DESCRIPTOR,
  SYNTAX_CLASS_DESCRIPTOR,
} Syntax;

bool syntax_allows(Syntax syntax, const char *text);
const char *syntax_name(Syntax syntax); // "class name" and so on.

bool syntax_is_modified_utf8(Bytes bytes);

// Converts well-formed modified UTF-8, and returns `text` itself if the two forms agree. U+0000 and
// lone surrogates keep their bytes, since distinct names must stay distinct.
const char *syntax_standard_utf8(Arena *arena, const char *text);
