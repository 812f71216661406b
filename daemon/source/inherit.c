#include "source/inherit.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "source/resolve.h"

// Only code that no compiler takes, or none that a person wrote, comes near these.
enum { ANCESTOR_LIMIT = 256, RESOLVING_LIMIT = 32 };

typedef struct Ancestors {
  const char *names[ANCESTOR_LIMIT];
  size_t count;
} Ancestors;

TextList inherit_supertypes(SourceType *type) {
  Index *index = type->unit->index;
  if (type->state != SUPERTYPES_UNKNOWN || index->resolving == RESOLVING_LIMIT)
    return type->supertypes;
  type->state = SUPERTYPES_RESOLVING;
  index->resolving++;
  Scope around = {type->unit, type->skimmed->outer};
  TextList names = {0};
  LIST_EACH (written, type->skimmed->supertypes) {
    const char *name = resolve_type(around, *written);
    LIST_PUSH(index->arena, &names, name);
  }
  index->resolving--;
  type->state = SUPERTYPES_KNOWN;
  type->supertypes = names;
  return names;
}

static void add_ancestor(Ancestors *ancestors, const char *name) {
  for (size_t i = 0; i < ancestors->count; i++)
    if (text_equal(ancestors->names[i], name))
      return;
  if (name && ancestors->count < ANCESTOR_LIMIT)
    ancestors->names[ancestors->count++] = name;
}

static void add_supertypes(Index *index, Ancestors *ancestors, const char *name) {
  SourceType *type = index_type(index, name);
  const Class *class = type ? NULL : program_find(index->program, name);
  TextList above = {0};
  if (type) {
    above = inherit_supertypes(type);
  } else if (class) {
    add_ancestor(ancestors, class->super);
    above = class->interfaces;
  }
  LIST_EACH (supertype, above)
    add_ancestor(ancestors, *supertype);
}

static bool is_inherited(uint32_t flags, const char *owner, const char *heir) {
  if (flags & (ACC_PUBLIC | ACC_PROTECTED) || text_equal(owner, heir))
    return true;
  size_t package_size = (size_t)(path_name(owner) - owner);
  return !(flags & ACC_PRIVATE) && path_name(heir) == heir + package_size &&
         strncmp(owner, heir, package_size) == 0;
}

const char *inherit_member_type(Index *index, const char *type, const char *name, Arena *arena) {
  Ancestors ancestors;
  ancestors.count = 0;
  add_ancestor(&ancestors, type);
  for (size_t i = 0; i < ancestors.count; i++) {
    const char *owner = ancestors.names[i];
    const char *member = text_format(arena, "%s$%s", owner, name);
    uint32_t flags;
    // A class that is not inherited still hides those above it.
    if (!index_has_type(index, member, &flags))
      add_supertypes(index, &ancestors, owner);
    else if (is_inherited(flags, owner, type))
      return member;
  }
  return NULL;
}

bool inherit_member(Index *index, const char *type, const char *name, bool is_method,
                    uint32_t *flags) {
  Ancestors ancestors;
  ancestors.count = 0;
  add_ancestor(&ancestors, type);
  for (size_t i = 0; i < ancestors.count; i++) {
    const char *owner = ancestors.names[i];
    if (index_has_member(index, owner, name, is_method, flags) && is_inherited(*flags, owner, type))
      return true;
    add_supertypes(index, &ancestors, owner);
  }
  return false;
}
