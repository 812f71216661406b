#include "server/wire/caller.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/message.h"
#include "base/text.h"

static void add_variable(Arena *arena, Winnow__Caller *caller, const char *variable) {
  const char *equals = strchr(variable, '=');
  if (!equals)
    return;
  Winnow__Setting *setting = MESSAGE_NEW(arena, setting);
  setting->key = text_slice(arena, variable, (size_t)(equals - variable));
  setting->value = field_of_bytes(arena, bytes_of_text(equals + 1));
  MESSAGE_PUSH(arena, caller, variables, setting);
}

bool caller_describe(const char *folder, const char *const *variables, Arena *arena,
                     Winnow__Caller **out, Error *err) {
  char current[PATH_MAX];
  if (!folder && !getcwd(current, sizeof current))
    return error_from_errno(err, "find the current folder", ".");
  *out = MESSAGE_NEW(arena, caller);
  (*out)->folder = text_copy(arena, folder ? folder : current);
  const char *const *variable = variables ? variables : (const char *const *)environ;
  for (; variable && *variable; variable++)
    add_variable(arena, *out, *variable);
  return true;
}
