#include "change/outline.h"

#include <string.h>

#include "base/text.h"

Outline outline_class(Program *program, const char *name, const char *super,
                      const char *interfaces) {
  Arena *arena = program->arena;
  Class *class = ARENA_NEW(arena, Class);
  *class = (Class){.origin = program->origin, .name = name, .super = super};
  for (char *rest = text_copy(arena, interfaces); rest && *rest;)
    LIST_PUSH(arena, &class->interfaces, strsep(&rest, " "));
  program_add_class(program, class, digest_of((Bytes){(const uint8_t *)&class, sizeof class}));
  return (Outline){arena, class};
}

Outline outline_interface(Program *program, const char *name) {
  Outline outline = outline_class(program, name, OBJECT, "");
  outline.class->declaration.flags = ACC_INTERFACE | ACC_ABSTRACT;
  return outline;
}

Member *outline_member(Outline owner, const char *name, const char *descriptor, uint32_t flags) {
  MemberList *members = *descriptor == '(' ? &owner.class->methods : &owner.class->fields;
  LIST_PUSH(owner.arena, members,
            (Member){.owner = owner.class,
                     .name = name,
                     .descriptor = descriptor,
                     .declaration.flags = flags});
  return &members->items[members->count - 1];
}
