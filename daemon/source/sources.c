#include "source/sources.h"

#include <string.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/text.h"
#include "model/names.h"
#include "source/index.h"
#include "source/inherit.h"
#include "source/lexer.h"
#include "source/outline.h"

// What changed between the versions, as far as it can alter the meaning of an unchanged file.
typedef struct Disturbance {
  Table names;   // The simple names of types that came, went or changed their access.
  Table classes; // Those of changed files and all below them, with dots throughout.
} Disturbance;

const SourceFile *source_file_new(const char *path, Bytes raw, Table *seen, Arena *arena) {
  uint64_t name_hash = hash_text(0, path_name(path));
  uint64_t key = hash_bytes(name_hash, raw);
  TableEntry *known = table_enter(arena, seen, (Bytes){(const uint8_t *)&key, sizeof key});
  SourceFile *file = ARENA_NEW(arena, SourceFile);
  if (known->value) {
    *file = *(const SourceFile *)known->value;
  } else {
    file->text = source_decode(raw, arena);
    file->skim = skim_file(path, &file->text, arena);
    file->hash = hash_bytes(name_hash, (Bytes){(const uint8_t *)file->text.data, file->text.size});
    known->value = file;
  }
  file->path = text_copy(arena, path);
  return file;
}

static void note_imports(SourceFileList files, Table *imported, Arena *arena) {
  LIST_EACH (file, files)
    LIST_EACH (import, (*file)->skim.imports)
      if (!import->on_demand)
        table_add(arena, imported, import->name);
}

static bool read_class(Program *program, const ProgramEntry *entry, const Class **out, Error *err) {
  (void)err;
  const SourceType *type = index_type(program->reader, entry->name);
  Error ignored; // Files that changed are outlined by now, so this one is the same on both sides.
  if (!type->class)
    outline_unit(type->unit, &ignored);
  *out = type->class;
  return true;
}

static void add_entries(Index *index) {
  index->program->read = read_class;
  index->program->reader = index;
  TABLE_EACH (slot, index->types) {
    SourceType *type = slot->value;
    program_add(index->program, (ProgramEntry){.name = type->skimmed->name,
                                               .supertypes = inherit_supertypes(type),
                                               .source_path = type->unit->file->path});
  }
}

static const char *canonical_name(const char *name, Arena *arena) {
  return text_replace(arena, name_dotted(arena, name), "$", ".");
}

static void note_disturbance(Index *index, const Index *other, Disturbance *out, Arena *arena) {
  Table below = {0};
  TABLE_EACH (slot, index->types) {
    const SourceType *type = slot->value;
    const SourceType *twin = index_type(other, type->skimmed->name);
    if (!twin || twin->skimmed->flags != type->skimmed->flags)
      table_add(arena, &out->names, type->skimmed->simple_name);
    if (!twin || twin->unit->file->hash != type->unit->file->hash)
      program_subtypes(index->program, type->skimmed->name, arena, &below);
  }
  TABLE_EACH (slot, below)
    table_add(arena, &out->classes, canonical_name((const char *)slot->key.data, arena));
}

static bool has_any_word(const SourceText *text, const Table *words, Arena *arena) {
  if (!words->entries.count)
    return false;
  for (const Token *token = lexer_split(text->data, text->size, arena); token->kind != TOKEN_END;
       token++)
    if (table_find(words, (Bytes){(const uint8_t *)token->start, token->size}))
      return true;
  return false;
}

static bool may_be_disturbed(const SourceFile *file, const Disturbance *disturbance, Arena *arena) {
  LIST_EACH (type, file->skim.types)
    if (table_has(&disturbance->classes, canonical_name((*type)->name, arena)))
      return true;
  LIST_EACH (import, file->skim.imports)
    if (import->on_demand && table_has(&disturbance->classes, import->name))
      return true;
  return has_any_word(&file->text, &disturbance->names, arena);
}

// A file gets the same digest in both versions only if its names are sure to mean the same.
static void set_digests(Index *index, const Disturbance *disturbance, uint64_t version) {
  LIST_EACH (unit, index->units) {
    const SourceFile *file = (*unit)->file;
    Arena *scratch = arena_new();
    uint64_t key[] = {file->hash, may_be_disturbed(file, disturbance, scratch) ? version : 0};
    arena_free(scratch);
    Digest digest = digest_of((Bytes){(const uint8_t *)key, sizeof key});
    LIST_EACH (type, file->skim.types)
      if (index_type_in(*unit, (*type)->name))
        ((ProgramEntry *)table_get(&index->program->entries, (*type)->name))->digest = digest;
  }
}

static bool outline_changed(const Index *index, const char *version, Error *err) {
  LIST_EACH (unit, index->units) {
    if (!cancel_check(err))
      return false;
    if ((*unit)->changed && !outline_unit(*unit, err))
      return error_set(err, err->kind, "%s (in the %s version)",
                       text_copy(index->arena, err->message), version);
  }
  return true;
}

bool sources_load(SourceFileList old_files, SourceFileList new_files, Program *before,
                  Program *after, Error *err) {
  Arena *arena = before->arena;
  Table *imported = ARENA_NEW(arena, Table);
  note_imports(old_files, imported, arena);
  note_imports(new_files, imported, arena);
  Index *old_index = index_new(before, old_files, new_files);
  Index *new_index = index_new(after, new_files, old_files);
  old_index->imported = new_index->imported = imported;
  add_entries(old_index);
  add_entries(new_index);
  if (!program_check_depth(before, err) || !program_check_depth(after, err))
    return false;

  Disturbance disturbance = {0};
  note_disturbance(old_index, new_index, &disturbance, arena);
  note_disturbance(new_index, old_index, &disturbance, arena);
  set_digests(old_index, &disturbance, 1);
  set_digests(new_index, &disturbance, 2);
  return outline_changed(old_index, "old", err) && outline_changed(new_index, "new", err);
}

void sources_load_one(SourceFileList files, Program *program) {
  Table *imported = ARENA_NEW(program->arena, Table);
  note_imports(files, imported, program->arena);
  Index *index = index_new(program, files, files);
  index->imported = imported;
  add_entries(index);
  set_digests(index, &(Disturbance){0}, 0);
}

Index *sources_index(const Program *program) {
  return program->reader;
}
