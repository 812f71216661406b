#include "select/build/version.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

bool version_is_at_least(const char *version, long major, long minor) {
  char *rest;
  long first = strtol(version, &rest, 10), second = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
  return first > major || (first == major && second >= minor);
}

const char *version_of_jar(char *const *paths, size_t count, const char *artifact, Arena *arena) {
  const char *prefix = text_format(arena, "%s-", artifact);
  for (size_t i = 0; i < count; i++) {
    const char *name = path_name(paths[i]);
    if (!text_starts_with(name, prefix) || !text_ends_with(name, ".jar"))
      continue;
    const char *version = name + strlen(prefix);
    if (isdigit((unsigned char)*version))
      return text_slice(arena, version, strlen(version) - strlen(".jar"));
  }
  return NULL;
}
