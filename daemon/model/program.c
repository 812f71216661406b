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
  return slot->value;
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

const ProgramEntry *program_entry(const Program *program, const char *name) {
  return table_get(&program->entries, name);
}

const Class *program_class(Program *program, const char *name) {
  ProgramEntry *entry = table_get(&program->entries, name);
  if (!entry)
    return NULL;
  if (!entry->class && !program->read(program, entry, &entry->class, &program->failure))
    program->failed = true;
  return entry->class;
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
static uint32_t height_of(Program *program, ProgramEntry *entry, uint32_t room) {
  if (entry->height || !room)
    return entry->height ? entry->height : HIERARCHY_LIMIT + 1;
  entry->height = 1; // Ends a circle.
  uint32_t highest = 0;
  LIST_EACH (name, entry->supertypes) {
    ProgramEntry *supertype = table_get(&program->entries, *name);
    uint32_t height = supertype ? height_of(program, supertype, room - 1) : 0;
    highest = height > highest ? height : highest;
  }
  return entry->height = highest + 1;
}

bool program_check_depth(Program *program, Error *err) {
  TABLE_EACH (slot, program->entries) {
    ProgramEntry *entry = slot->value;
    if (height_of(program, entry, HIERARCHY_LIMIT + 1) > HIERARCHY_LIMIT + 1)
      return error_set(err, ERROR_BAD_INPUT, "the class %s has more than %d levels of supertypes",
                       entry->name, HIERARCHY_LIMIT);
  }
  return true;
}

void program_supertypes(const Program *program, const char *name, Arena *arena, Table *out) {
  const ProgramEntry *entry = program_entry(program, name);
  if (entry && table_add(arena, out, name))
    LIST_EACH (supertype, entry->supertypes)
      program_supertypes(program, *supertype, arena, out);
}

static void index_subtypes(Program *program) {
  Arena *arena = program->arena;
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
  if (!program->subtypes.entries.count)
    index_subtypes(program);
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
