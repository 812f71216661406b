#include "select/build/caller.h"

#include <pwd.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

enum { ACCOUNT_SIZE = 16 << 10 };

const char *caller_variable(const Winnow__Caller *caller, const char *key, Arena *arena) {
  for (size_t i = 0; i < caller->n_variables; i++) {
    ProtobufCBinaryData value = caller->variables[i]->value;
    if (value.len && text_equal(caller->variables[i]->key, key))
      return text_slice(arena, (const char *)value.data, value.len);
  }
  return NULL;
}

const char *caller_program(const Winnow__Caller *caller, const char *name, Arena *arena) {
  for (const char *rest = caller_variable(caller, "PATH", arena); rest;) {
    size_t size = strcspn(rest, ":");
    const char *folder = path_join(arena, caller->folder, text_slice(arena, rest, size));
    const char *path = path_join(arena, folder, name);
    if (file_exists(path) && access(path, X_OK) == 0)
      return path_real(arena, path);
    rest = rest[size] ? rest + size + 1 : NULL;
  }
  return NULL;
}

TextList caller_homes(const Winnow__Caller *caller, Arena *arena) {
  TextList homes = {0};
  struct passwd account, *found = NULL;
  getpwuid_r(geteuid(), &account, arena_alloc(arena, ACCOUNT_SIZE, 1), ACCOUNT_SIZE, &found);
  if (found)
    LIST_PUSH(arena, &homes, account.pw_dir);
  const char *home = caller_variable(caller, "HOME", arena);
  if (home && !text_list_has(&homes, home))
    LIST_PUSH(arena, &homes, home);
  return homes;
}
