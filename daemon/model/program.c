#include "model/program.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

Program *program_new(Arena *arena, Origin origin) {
  Program *program = ARENA_NEW(arena, Program);
  program->arena = arena;
  program->origin = origin;
  return program;
}

ProgramEntry *program_add(Program *program, ProgramEntry entry) {
  TableEntry *slot = table_enter(program->arena, &program->entries, bytes_of_text(entry.name));
  if (slot->value)
    return NULL;
  slot->value = arena_copy(program->arena, &entry, sizeof entry);
  program->is_shallow = false;
  return slot->value;
}

void program_add_shared(Program *program, const ProgramEntry *entry) {
  TableEntry *slot = table_enter(program->arena, &program->entries, bytes_of_text(entry->name));
  if (!slot->value)
    slot->value = (void *)entry;
  program->is_shallow = false;
}

ProgramEntry *program_add_class(Program *program, const Class *class, Digest digest) {
  ProgramEntry entry = {.name = class->name, .digest = digest, .class = class};
  if (class->super)
    LIST_PUSH(program->arena, &entry.supertypes, class->super);
  LIST_EACH (interface, class->interfaces)
    LIST_PUSH(program->arena, &entry.supertypes, *interface);
  if (class->origin == ORIGIN_SOURCE)
    entry.source_path = class->source_file;
  return program_add(program, entry);
}

static uint32_t place_of(const Program *program, const TableEntry *slot) {
  return (uint32_t)(slot - program->entries.entries.items);
}

static const TableEntry *consult(const Program *program, const char *name) {
  const TableEntry *slot = table_find(&program->entries, bytes_of_text(name));
  if (slot && program->consulted)
    bitset_add(program->arena, program->consulted, place_of(program, slot));
  return slot;
}

const ProgramEntry *program_entry(const Program *program, const char *name) {
  const TableEntry *slot = consult(program, name);
  return slot ? slot->value : NULL;
}

const Class *program_class(Program *program, const char *name) {
  const TableEntry *slot = consult(program, name);
  const ProgramEntry *entry = slot ? slot->value : NULL;
  if (!entry || entry->class)
    return entry ? entry->class : NULL;
  const Class **class =
      SPARSE_AT(program->arena, &program->classes, const Class *, place_of(program, slot));
  if (!*class && !program->read(program, entry, class, &program->failure))
    program->failed = true;
  return *class;
}

const Class *program_find(Program *program, const char *name) {
  if (program_entry(program, name))
    return program_class(program, name);
  return program->find_in_libraries ? program->find_in_libraries(program->libraries, name) : NULL;
}

bool program_check(const Program *program, Error *err) {
  if (program->failed)
    *err = program->failure;
  return !program->failed;
}

// Counts the class itself. Gives up, with too great a height, below `room` levels.
static uint32_t height_of(const Program *program, const TableEntry *slot, uint32_t *heights,
                          uint32_t room) {
  uint32_t *height = &heights[place_of(program, slot)], highest = 0;
  if (*height || !room)
    return *height ? *height : HIERARCHY_LIMIT + 1;
  *height = 1; // Ends a circle.
  LIST_EACH (name, ((const ProgramEntry *)slot->value)->supertypes) {
    const TableEntry *supertype = table_find(&program->entries, bytes_of_text(*name));
    uint32_t above = supertype ? height_of(program, supertype, heights, room - 1) : 0;
    highest = above > highest ? above : highest;
  }
  return *height = highest + 1;
}

bool program_check_depth(Program *program, Error *err) {
  if (program->is_shallow)
    return true;
  uint32_t *heights = ARENA_ARRAY(program->arena, uint32_t, program->entries.entries.count);
  TABLE_EACH (slot, program->entries)
    if (height_of(program, slot, heights, HIERARCHY_LIMIT + 1) > HIERARCHY_LIMIT + 1)
      return error_set(err, ERROR_BAD_INPUT, "the class %s has more than %d levels of supertypes",
                       (const char *)slot->key.data, HIERARCHY_LIMIT);
  return program->is_shallow = true;
}

void program_supertypes(const Program *program, const char *name, Arena *arena, Table *out) {
  const ProgramEntry *entry = program_entry(program, name);
  if (entry && table_add(arena, out, name))
    LIST_EACH (supertype, entry->supertypes)
      program_supertypes(program, *supertype, arena, out);
}

void program_index_subtypes(Program *program) {
  Arena *arena = program->arena;
  if (program->subtypes.entries.count)
    return;
  TABLE_EACH (slot, program->entries) {
    const ProgramEntry *entry = slot->value;
    LIST_EACH (supertype, entry->supertypes) {
      TableEntry *below = table_enter(arena, &program->subtypes, bytes_of_text(*supertype));
      if (!below->value)
        below->value = ARENA_NEW(arena, TextList);
      LIST_PUSH(arena, (TextList *)below->value, entry->name);
    }
  }
}

void program_subtypes(Program *program, const char *name, Arena *arena, Table *out) {
  program_index_subtypes(program);
  const TextList *below = table_get(&program->subtypes, name);
  if (table_add(arena, out, name) && below)
    LIST_EACH (subtype, *below)
      program_subtypes(program, *subtype, arena, out);
}

const char *program_source_path(Program *program, const Class *class) {
  const ProgramEntry *entry = program_entry(program, class->name);
  if (entry && entry->source_path)
    return entry->source_path;
  if (!class->source_file)
    return text_format(program->arena, "%s.class", class->name);
  int package_length = (int)(path_name(class->name) - class->name);
  return text_format(program->arena, "%.*s%s", package_length, class->name, class->source_file);
}
