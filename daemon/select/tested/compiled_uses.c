#include "select/tested/compiled_uses.h"

#include <string.h>

#include "base/text.h"
#include "change/numbered.h"
#include "classfile/classfile.h"
#include "classfile/code.h"

typedef struct Site {
  CompiledUses *uses;
  uint32_t line;
} Site;

static const char *key_of(const CompiledUses *uses, uint32_t line, const char *name) {
  return text_format(uses->arena, "%u %s", line, name);
}

static void note_reference(const Constant *constant, void *context) {
  const Site *site = context;
  CompiledUses *uses = site->uses;
  if (constant->kind != CONSTANT_FIELD && constant->kind != CONSTANT_METHOD &&
      constant->kind != CONSTANT_INTERFACE_METHOD)
    return;
  const char *key = key_of(uses, site->line, constant->name);
  bool agrees =
      !table_has(&uses->owners, key) || text_equal(table_get(&uses->owners, key), constant->owner);
  table_put(uses->arena, &uses->owners, key, agrees ? constant->owner : NULL);
}

static void note_class(CompiledUses *uses, const Class *class) {
  LIST_EACH (method, class->methods) {
    const Code *code;
    Error ignored;
    if (method->code && code_decode(method, uses->arena, &code, &ignored))
      LIST_EACH (instruction, code->instructions)
        constant_visit(instruction->constant, note_reference, &(Site){uses, instruction->line});
  }
}

static bool is_in_file(const SourceFile *file, const char *class_name) {
  LIST_EACH (type, file->skim.types)
    if (bytes_equal(numbered_family((*type)->name), numbered_family(class_name)))
      return true;
  return false;
}

// Those beside the new version count too, since a build that failed has left the old ones.
static void read_built(CompiledUses *uses, Side side) {
  const Build *build = &uses->comparison->builds[side];
  if (side == SIDE_NEW && uses->files[SIDE_OLD]->hash != uses->files[SIDE_NEW]->hash)
    return;
  LIST_EACH (file, build->classes) {
    const Class *class;
    Error ignored;
    if ((*file)->source == uses->files[side] &&
        classfile_read((*file)->bytes, uses->arena, &class, &ignored))
      note_class(uses, class);
  }
}

static void read_stored(CompiledUses *uses, Program *program) {
  TABLE_EACH (entry, program->entries) {
    const char *name = (const char *)entry->key.data;
    const Class *class =
        is_in_file(uses->files[SIDE_OLD], name) ? program_class(program, name) : NULL;
    if (class)
      note_class(uses, class);
  }
}

static void read_classes(CompiledUses *uses) {
  uses->is_read = true;
  for (Side side = 0; side < SIDE_COUNT && !uses->owners.entries.count; side++)
    read_built(uses, side);
  LIST_EACH (suite, uses->history->suites)
    if (!uses->owners.entries.count)
      read_stored(uses, suite->snapshots.items[0]->program);
}

// The line of the old file that reads as the new one's at `at` does; zero unless there is just one.
static uint32_t old_line_of(const CompiledUses *uses, const char *at) {
  const SourceText *old = &uses->files[SIDE_OLD]->text, *new = &uses->files[SIDE_NEW]->text;
  if (uses->files[SIDE_OLD]->hash == uses->files[SIDE_NEW]->hash)
    return source_line_at(old, (uint32_t)(at - new->data));
  const char *start = memrchr(new->data, '\n', (size_t)(at - new->data));
  start = start ? start : new->data;
  size_t size = (size_t)(strchrnul(at, '\n') - start);
  const char *end = old->data + old->size, *found = memmem(old->data, old->size, start, size);
  if (!found || memmem(found + 1, (size_t)(end - found - 1), start, size))
    return 0;
  return source_line_at(old, (uint32_t)(found - old->data + (at - start)));
}

const char *compiled_uses_owner(CompiledUses *uses, const char *name, const char *at) {
  uint32_t line = uses->files[SIDE_OLD] ? old_line_of(uses, at) : 0;
  if (line && !uses->is_read)
    read_classes(uses);
  return line ? table_get(&uses->owners, key_of(uses, line, name)) : NULL;
}
