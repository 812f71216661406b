#include "change/lookup.h"

#include "change/ancestry.h"

// An array has the members of Object.
static const Ancestry *start_at(Program *program, const char *owner, Arena *arena) {
  return ancestry_of(program, *owner == '[' ? "java/lang/Object" : owner, arena);
}

Landing lookup_field(Program *program, const char *owner, const char *name,
                     const char *descriptor) {
  Arena *arena = arena_new();
  Landing landing = ancestry_field(start_at(program, owner, arena), name, descriptor);
  arena_free(arena);
  return landing;
}

Landing lookup_method(Program *program, const char *owner, const char *name,
                      const char *descriptor) {
  Arena *arena = arena_new();
  Landing landing = ancestry_method(start_at(program, owner, arena), name, descriptor);
  arena_free(arena);
  return landing;
}

Landing lookup_dispatch(Program *program, const char *receiver, const Member *resolved) {
  Arena *arena = arena_new();
  Landing landing = ancestry_dispatch(start_at(program, receiver, arena), resolved);
  arena_free(arena);
  return landing;
}

bool lookup_overrides_library(Program *program, const char *receiver, const Member *method) {
  Arena *arena = arena_new();
  bool overrides = false;
  const Ancestry *ancestry = start_at(program, receiver, arena);
  TABLE_EACH (type, ancestry->types) {
    const Class *class = type->value;
    overrides |= !class || (!program_entry(program, class->name) &&
                            class_method(class, method->name, method->descriptor));
  }
  arena_free(arena);
  return overrides && member_is_virtual(method);
}
