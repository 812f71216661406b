#include "change/heirs.h"

#include "base/text.h"
#include "change/ancestry.h"
#include "change/pairing.h"

static bool changes_everything(const Change *change) {
  if (!change->old_class || !change->new_class)
    return true;
  if (change->kind != CHANGE_CD || change->old_member)
    return false;
  uint32_t flags = change->old_class->declaration.flags ^ change->new_class->declaration.flags;
  return change->aspects & ASPECT_BIT(ASPECT_SUPERTYPES) || flags & ACC_INTERFACE;
}

// The member that came, went or changed its modifiers, unless it cannot be inherited.
static const Member *changed_member(const Change *change) {
  const Member *member = change->new_member ? change->new_member : change->old_member;
  if (!member || *member->name == '<')
    return NULL;
  if (change->kind == CHANGE_CD)
    return change->aspects & ASPECT_BIT(ASPECT_MODIFIERS) ? member : NULL;
  return change->old_member && change->new_member ? NULL : member;
}

// Maps the old names of classes to a Legacy. An added class may have been missing or in a library.
static Table find_legacies(const ChangeSet *set, Arena *arena) {
  Table legacies = {0};
  LIST_EACH (item, set->changes) {
    const Change *change = *item;
    const Member *member = changed_member(change);
    const char *name = change->old_class
                           ? change->old_class->name
                           : pairing_class_name(set->pairing, SIDE_NEW, change->new_class->name);
    if (!name || (!member && !changes_everything(change)))
      continue;
    TableEntry *entry = table_enter(arena, &legacies, bytes_of_text(name));
    if (!entry->value)
      entry->value = ARENA_NEW(arena, Legacy);
    Legacy *legacy = entry->value;
    if (member)
      table_add(arena, &legacy->names, member->name);
    else
      legacy->everything = true;
  }
  return legacies;
}

static void bequeath(Program *program, const char *class_name, const Legacy *legacy, Arena *arena,
                     Table *heirs) {
  Table below = {0};
  program_subtypes(program, class_name, arena, &below);
  TABLE_EACH (subtype, below) {
    if (!table_find(&program->entries, subtype->key))
      continue;
    TableEntry *entry = table_enter(arena, heirs, subtype->key);
    if (!entry->value)
      entry->value = ARENA_NEW(arena, Heir);
    LIST_PUSH(arena, (Heir *)entry->value, legacy);
  }
}

// A third-party class can stand between two classes of the project, as when a project's tests
// extend one of its plug-ins.
static void bequeath_through_libraries(Program *program, const Table *legacies, Arena *arena,
                                       Table *heirs) {
  for (size_t i = 0; i < program->subtypes.entries.count; i++) {
    const char *name = table_key(&program->subtypes, i);
    if (program_entry(program, name) || text_starts_with(name, "java/"))
      continue;
    const Ancestry *ancestry = ancestry_of(program, name, arena);
    TABLE_EACH (type, ancestry->types) {
      const TableEntry *legacy = table_find(legacies, type->key);
      if (legacy)
        bequeath(program, name, legacy->value, arena, heirs);
    }
  }
}

Table heirs_find(const ChangeSet *set, Arena *arena) {
  Table legacies = find_legacies(set, arena);
  Table heirs = {0};
  TABLE_EACH (entry, legacies)
    bequeath(set->before, (const char *)entry->key.data, entry->value, arena, &heirs);
  if (legacies.entries.count)
    bequeath_through_libraries(set->before, &legacies, arena, &heirs);
  return heirs;
}

bool heir_inherits(const Heir *heir, const char *member_name) {
  LIST_EACH (legacy, *heir)
    if ((*legacy)->everything || table_has(&(*legacy)->names, member_name))
      return true;
  return false;
}
