#include "select/tested/members.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "change/descriptor.h"

static const struct {
  char letter;
  const char *box, *widens_to;
} PRIMITIVES[] = {
    {'Z', "java/lang/Boolean", "Z"},    {'B', "java/lang/Byte", "BSIJFD"},
    {'S', "java/lang/Short", "SIJFD"},  {'C', "java/lang/Character", "CIJFD"},
    {'I', "java/lang/Integer", "IJFD"}, {'J', "java/lang/Long", "JFD"},
    {'F', "java/lang/Float", "FD"},     {'D', "java/lang/Double", "D"},
};

const char *members_class_of(const char *descriptor, Arena *arena) {
  return descriptor && *descriptor == 'L'
             ? text_slice(arena, descriptor + 1, strcspn(descriptor + 1, ";"))
             : NULL;
}

const char *members_result_of(const Member *member) {
  const char *end = strrchr(member->descriptor, ')');
  return end ? end + 1 : member->descriptor;
}

// The class and all above it, the nearest first: a name to its Class, or to NULL if it is unknown.
static Table lineage_of(Program *program, const char *name, Arena *arena) {
  Table types = {0};
  table_add(arena, &types, name);
  for (size_t i = 0; i < types.entries.count; i++) {
    const Class *class = program_find(program, table_key(&types, i));
    types.entries.items[i].value = (void *)class;
    if (!class)
      continue;
    if (class->super)
      table_add(arena, &types, class->super);
    LIST_EACH (interface, class->interfaces)
      table_add(arena, &types, *interface);
  }
  return types;
}

static bool may_be_subtype(Program *program, const char *name, const char *above, Arena *arena) {
  Table types = lineage_of(program, name, arena);
  TABLE_EACH (type, types)
    if (!type->value)
      return true;
  return table_has(&types, above) || text_equal(above, "java/lang/Object");
}

bool members_may_assign(Program *program, const char *from, const char *to, Arena *arena) {
  if (*from == '[' || *to == '[')
    return *from == '[' ? *to == '[' || text_starts_with(to, "Ljava/") : false;
  const char *source = members_class_of(from, arena), *target = members_class_of(to, arena);
  for (size_t i = 0; i < COUNT_OF(PRIMITIVES); i++) {
    if (*from != PRIMITIVES[i].letter && !text_equal(source, PRIMITIVES[i].box))
      continue;
    if (!target)
      return strchr(PRIMITIVES[i].widens_to, *to);
    source = PRIMITIVES[i].box;
  }
  return source && target && may_be_subtype(program, source, target, arena);
}

static bool takes(Program *program, const Member *method, TextList arguments, Arena *arena) {
  bool is_variadic = member_has(method, ACC_VARARGS);
  size_t count = descriptor_parameter_count(method->descriptor);
  if (is_variadic ? arguments.count + 1 < count : arguments.count != count)
    return false;
  const char *cursor = method->descriptor, *type = "";
  for (size_t i = 0; i < arguments.count; i++) {
    Bytes next;
    if (descriptor_next_parameter(&cursor, &next))
      type = text_slice(arena, (const char *)next.data, next.size);
    const char *argument = arguments.items[i];
    bool is_element = is_variadic && i + 1 >= count && *type == '[';
    if (argument && !members_may_assign(program, argument, type, arena) &&
        !(is_element && members_may_assign(program, argument, type + 1, arena)))
      return false;
  }
  return true;
}

static bool may_access(const Member *member, const char *user, Arena *arena) {
  const char *owner = member->owner->name;
  if (member_has(member, ACC_PUBLIC | ACC_PROTECTED))
    return true;
  if (!member_has(member, ACC_PRIVATE))
    return text_equal(path_parent(arena, owner), path_parent(arena, user));
  size_t size = strcspn(owner, "$");
  return size == strcspn(user, "$") && strncmp(owner, user, size) == 0;
}

static bool fits(Program *program, const Member *member, const Use *use, Arena *arena) {
  return may_access(member, use->user, arena) &&
         (!use->needs_static || member_has(member, ACC_STATIC)) &&
         (!use->is_method || !use->arguments || takes(program, member, *use->arguments, arena));
}

Candidates members_find(Program *program, const char *class_name, const Use *use, Arena *arena) {
  Candidates found = {.is_complete = true};
  Table types = lineage_of(program, class_name, arena);
  TABLE_EACH (type, types) {
    const Class *class = type->value;
    found.is_complete &= class != NULL;
    for (size_t i = 0; class && i < (use->is_method ? class->methods : class->fields).count; i++) {
      const Member *member = &(use->is_method ? class->methods : class->fields).items[i];
      if (!text_equal(member->name, use->name) || member_has(member, ACC_SYNTHETIC))
        continue;
      LIST_PUSH(arena, &found.named, member);
      if (fits(program, member, use, arena))
        LIST_PUSH(arena, &found.fitting, member);
    }
    if (text_equal(use->name, "<init>")) // Constructors are not inherited.
      break;
  }
  return found;
}
