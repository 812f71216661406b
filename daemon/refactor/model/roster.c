#include "refactor/model/roster.h"

#include "base/table.h"

typedef struct Roster {
  Arena *arena;
  Table methods, fields; // A name to the EntityList of those that have it.
  Table names;
} Roster;

Roster *roster_new(Arena *arena) {
  return arena_copy(arena, &(Roster){.arena = arena}, sizeof(Roster));
}

static EntityList find(Table *table, EntityList members, const char *name, Arena *arena) {
  if (!table->entries.count)
    LIST_EACH (member, members) {
      TableEntry *entry = table_enter(arena, table, bytes_of_text((*member)->name));
      EntityList *list = entry->value = entry->value ? entry->value : ARENA_NEW(arena, EntityList);
      LIST_PUSH(arena, list, *member);
    }
  const EntityList *found = table_get(table, name);
  return found ? *found : (EntityList){0};
}

EntityList roster_methods(const Entity *class, const char *name) {
  return find(&class->roster->methods, class->methods, name, class->roster->arena);
}

Entity *roster_method(const Entity *class, const char *name) {
  EntityList methods = roster_methods(class, name);
  return methods.count ? methods.items[0] : NULL;
}

Entity *roster_field(const Entity *class, const char *name) {
  EntityList fields = find(&class->roster->fields, class->fields, name, class->roster->arena);
  return fields.count ? fields.items[0] : NULL;
}

bool roster_mentions(const Entity *class, const char *name) {
  if (!class)
    return false;
  Roster *roster = class->roster;
  if (!roster->names.entries.count)
    for (const Node *node = class->node; node != node_end(class->node); node++)
      if (node_is(node, "identifier") || node_is(node, "type_identifier"))
        table_enter(roster->arena, &roster->names, node_bytes(node));
  return table_has(&roster->names, name);
}
