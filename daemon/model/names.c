#include "model/names.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

char *name_dotted(Arena *arena, const char *class_name) {
  return text_replace(arena, class_name, "/", ".");
}

char *name_internal(Arena *arena, const char *class_name) {
  return text_replace(arena, class_name, ".", "/");
}

// Writes the type at `type` without its package, and returns what follows it.
static const char *write_type(Buffer *out, const char *type) {
  static const char letters[] = "BCDFIJSZ";
  static const char *const primitives[] = {"byte", "char", "double", "float",
                                           "int",  "long", "short",  "boolean"};
  size_t dimensions = strspn(type, "[");
  type += dimensions;
  const char *letter = *type ? strchr(letters, *type) : NULL;
  const char *end = letter ? type : strchrnul(type, ';');
  if (letter) {
    buffer_format(out, "%s", primitives[letter - letters]);
  } else if (end > type) {
    const char *slash = memrchr(type, '/', (size_t)(end - type));
    const char *start = (slash ? slash : type) + 1;
    buffer_add(out, start, (size_t)(end - start));
  }
  while (dimensions--)
    buffer_format(out, "[]");
  return *end ? end + 1 : end;
}

char *name_of_member(Arena *arena, const char *owner, const char *name, const char *descriptor) {
  Buffer out = {.arena = arena};
  buffer_format(&out, "%s.%s", name_dotted(arena, owner), name);
  if (*descriptor != '(')
    return buffer_text(&out);
  buffer_format(&out, "(");
  for (const char *type = descriptor + 1; *type && *type != ')';) {
    if (type != descriptor + 1)
      buffer_format(&out, ", ");
    type = write_type(&out, type);
  }
  buffer_format(&out, ")");
  return buffer_text(&out);
}

bool names_share_package(const char *class_name, const char *other) {
  size_t length = (size_t)(path_name(class_name) - class_name);
  return length == (size_t)(path_name(other) - other) && !strncmp(class_name, other, length);
}
