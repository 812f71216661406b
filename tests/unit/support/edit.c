#include "support/edit.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

static char *version_of(const char *source, unsigned version, Arena *arena) {
  Buffer out = {.arena = arena};
  buffer_format(&out, "A.java\n");
  char *rest = text_copy(arena, source);
  for (unsigned part = 0; rest; part = (part + 1) % 3) {
    const char *text = strsep(&rest, "`");
    if (part == 0 || part == 1 + version)
      buffer_format(&out, "%s", text);
  }
  return buffer_text(&out);
}

void edit_write(Scratch *scratch, const char *source, unsigned version, const char *folder,
                const char *package) {
  static const char NEXT_FILE[] = "\n// ";
  Arena *arena = scratch->arena;
  for (char *rest = text_replace(arena, version_of(source, version, arena), "PKG", package);
       rest;) {
    const char *path = path_join(arena, package, strsep(&rest, "\n"));
    const char *text = rest;
    rest = strstr(rest, NEXT_FILE);
    if (rest) {
      *rest = '\0';
      rest += strlen(NEXT_FILE);
    }
    scratch_write(scratch, path_join(arena, folder, path),
                  text_format(arena,
                              "package %s; import java.util.*; import java.util.function.*; "
                              "import java.lang.annotation.*; %s",
                              text_replace(arena, path_parent(arena, path), "/", "."), text));
  }
}
