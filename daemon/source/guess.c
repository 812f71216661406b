#include "source/guess.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "model/names.h"

bool guess_is_type_name(const char *name) {
  return *name >= 'A' && *name <= 'Z';
}

// `org.a.Outer.Inner` becomes `org/a/Outer$Inner`.
static char *conventional_name(const char *dotted, Arena *arena) {
  char *name = text_copy(arena, dotted);
  bool in_type = guess_is_type_name(name);
  for (char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
    *dot = in_type ? '$' : '/';
    in_type = in_type || guess_is_type_name(dot + 1);
  }
  return name;
}

static bool is_known(Index *index, const char *imported, Arena *arena) {
  const char *name = conventional_name(imported, arena);
  uint32_t flags;
  return text_starts_with(name, "java/") || table_has(&index->packages, name) ||
         index_has_type(index, name, &flags);
}

static TextList unknown_imports(const Unit *unit, const SourceFile *file, bool is_static,
                                Arena *arena) {
  TextList names = {0};
  LIST_EACH (import, file->skim.imports)
    if ((import->on_demand || import->is_module) && import->is_static == is_static &&
        !text_list_has(&names, import->name) && !is_known(unit->index, import->name, arena))
      LIST_PUSH(arena, &names, import->name);
  text_list_sort(&names);
  return names;
}

// Importing more cannot rebind a name in code that still compiles. So if one version only has
// imports that the other has too, both guess from those.
static TextList suspects(const Unit *unit, bool is_static, Arena *arena) {
  TextList own = unknown_imports(unit, unit->file, is_static, arena);
  if (!unit->counterpart)
    return own;
  TextList other = unknown_imports(unit, unit->counterpart, is_static, arena);
  LIST_EACH (name, other)
    if (!text_list_has(&own, *name))
      return own;
  return other.count ? other : own;
}

// The import on demand from which some file imports `name` by name, or NULL.
static const char *proven_import(const Unit *unit, const char *name, Arena *arena) {
  LIST_EACH (import, unit->file->skim.imports)
    if (import->on_demand &&
        table_has(unit->index->imported, text_format(arena, "%s.%s", import->name, name)))
      return import->name;
  return NULL;
}

// The package or type that supplies `name`, by the JVM's name; or NULL.
static const char *supplier(const Unit *unit, const char *name, bool is_static, Arena *arena) {
  const char *proven = proven_import(unit, name, arena);
  if (proven)
    return conventional_name(proven, arena);
  TextList names = suspects(unit, is_static, arena);
  Buffer all = {.arena = arena};
  LIST_EACH (import, names)
    buffer_format(&all, "%s%s", all.size ? "|" : "", conventional_name(*import, arena));
  return all.size ? buffer_text(&all) : NULL;
}

const char *guess_type(const Unit *unit, const char *name, Arena *arena) {
  const char *sibling = path_join(arena, unit->file->skim.package, name);
  LIST_EACH (import, unit->file->skim.imports)
    if (import->is_static && text_ends_with(import->name, text_format(arena, ".%s", name)))
      return conventional_name(import->name, arena);
  const char *from = supplier(unit, name, false, arena);
  if (!from || table_has(unit->index->imported, name_dotted(arena, sibling)))
    return sibling;
  return text_format(arena, "%s%c%s", from, guess_is_type_name(path_name(from)) ? '$' : '/', name);
}

const char *guess_owner(const Unit *unit, const char *name, Arena *arena) {
  return supplier(unit, name, true, arena);
}
