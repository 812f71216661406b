#include "source/resolve.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "source/guess.h"
#include "source/inherit.h"
#include "source/modules.h"

typedef struct Search {
  Scope scope;
  Index *index;
  const Skim *skim;
  Arena *scratch;
} Search;

static Search search_start(Scope scope) {
  return (Search){scope, scope.unit->index, &scope.unit->file->skim, arena_new()};
}

// Ends the search, and returns `name` in lasting memory.
static const char *search_finish(const Search *search, const char *name) {
  name = name ? text_copy(search->index->arena, name) : NULL;
  arena_free(search->scratch);
  return name;
}

// Takes the next part off a name with dots.
static const char *next_part(const char **rest, Arena *arena) {
  size_t size = strcspn(*rest, ".");
  const char *part = text_slice(arena, *rest, size);
  *rest += size + ((*rest)[size] == '.');
  return part;
}

static const char *descend(const Search *search, const char *type, const char *rest) {
  while (*rest) {
    const char *part = next_part(&rest, search->scratch);
    const char *member = inherit_member_type(search->index, type, part, search->scratch);
    type = member ? member : text_format(search->scratch, "%s$%s", type, part);
  }
  return type;
}

// The type of a name that starts with its package, or NULL if it seems to be a package itself.
static const char *qualified_type(const Search *search, const char *name) {
  const char *path = "", *guess = NULL, *guess_rest = NULL;
  for (const char *rest = name; *rest;) {
    const char *part = next_part(&rest, search->scratch);
    bool in_package = *path;
    path = path_join(search->scratch, path, part);
    uint32_t flags;
    if (in_package && index_has_type(search->index, path, &flags))
      return descend(search, path, rest);
    if (!guess && guess_is_type_name(part)) {
      guess = path;
      guess_rest = rest;
    }
  }
  return guess ? descend(search, guess, guess_rest) : NULL;
}

static const char *certain_qualified_type(const Search *search, const char *name) {
  const char *type = qualified_type(search, name);
  return type ? type : text_replace(search->scratch, name, ".", "/");
}

static bool imports_by_name(const Import *import, const char *name) {
  const char *dot = strrchr(import->name, '.');
  return !import->on_demand && !import->is_module && dot && text_equal(dot + 1, name);
}

// The type that a static import takes its members from.
static const char *imported_owner(const Search *search, const Import *import) {
  const char *dot = import->on_demand ? NULL : strrchr(import->name, '.');
  size_t size = dot ? (size_t)(dot - import->name) : strlen(import->name);
  return certain_qualified_type(search, text_slice(search->scratch, import->name, size));
}

static const char *enclosing_member_type(const Search *search, const char *name) {
  for (const SkimmedType *type = search->scope.type; type; type = type->outer) {
    const char *member = inherit_member_type(search->index, type->name, name, search->scratch);
    if (member)
      return member;
  }
  return NULL;
}

static const char *type_imported_by_name(const Search *search, const char *name) {
  LIST_EACH (import, search->skim->imports) {
    if (!imports_by_name(import, name))
      continue;
    if (!import->is_static)
      return certain_qualified_type(search, import->name);
    const char *member =
        inherit_member_type(search->index, imported_owner(search, import), name, search->scratch);
    if (member)
      return member;
  }
  return NULL;
}

static const char *type_in_package(const Search *search, const char *package, const char *name) {
  const char *type = path_join(search->scratch, package, name);
  uint32_t flags;
  bool visible = index_has_type(search->index, type, &flags) &&
                 (flags & ACC_PUBLIC || text_equal(package, search->skim->package));
  return visible ? type : NULL;
}

static const char *type_imported_on_demand(const Search *search, const char *name) {
  LIST_EACH (import, search->skim->imports) {
    if (!import->on_demand)
      continue;
    const char *package = text_replace(search->scratch, import->name, ".", "/");
    const char *type = type_in_package(search, package, name);
    const char *owner = type ? NULL : qualified_type(search, import->name);
    if (owner)
      type = inherit_member_type(search->index, owner, name, search->scratch);
    if (type)
      return type;
  }
  return type_in_package(search, "java/lang", name);
}

static const char *type_in_module(const Search *search, const char *module, const char *name) {
  TextList packages = module_packages(module, search->scratch);
  LIST_EACH (package, packages) {
    const char *type = type_in_package(search, *package, name);
    if (type)
      return type;
  }
  return NULL;
}

static const char *type_imported_with_module(const Search *search, const char *name) {
  LIST_EACH (import, search->skim->imports) {
    const char *type = import->is_module ? type_in_module(search, import->name, name) : NULL;
    if (type)
      return type;
  }
  return search->skim->is_compact ? type_in_module(search, "java.base", name) : NULL;
}

static const char *known_type(const Search *search, const char *name) {
  const char *type = enclosing_member_type(search, name);
  if (!type)
    type = type_imported_by_name(search, name);
  if (!type)
    type = type_in_package(search, search->skim->package, name);
  if (!type)
    type = type_imported_on_demand(search, name);
  return type ? type : type_imported_with_module(search, name);
}

static Binding known_member(const Search *search, const char *name, bool is_method) {
  uint32_t flags;
  for (const SkimmedType *type = search->scope.type; type; type = type->outer)
    if (inherit_member(search->index, type->name, name, is_method, &flags))
      return (Binding){type->name, flags};
  LIST_EACH (import, search->skim->imports) {
    if (!import->is_static || !imports_by_name(import, name))
      continue;
    const char *owner = imported_owner(search, import);
    if (inherit_member(search->index, owner, name, is_method, &flags))
      return (Binding){owner, flags | ACC_STATIC};
    if (!index_has_type(search->index, owner, &flags))
      return (Binding){owner, ACC_STATIC};
  }
  LIST_EACH (import, search->skim->imports) {
    const char *owner =
        import->is_static && import->on_demand ? imported_owner(search, import) : NULL;
    if (owner && inherit_member(search->index, owner, name, is_method, &flags) &&
        (flags & ACC_STATIC || is_method))
      return (Binding){owner, flags | ACC_STATIC};
  }
  return (Binding){0};
}

typedef enum NameKind { NAME_OF_TYPE, NAME_OF_FIELD, NAME_OF_METHOD } NameKind;

// Answers are remembered, except those given while some supertypes are still unknown.
static Binding look_up(Scope scope, const char *name, NameKind kind) {
  Index *index = scope.unit->index;
  uint64_t hash = hash_text(hash_text(kind, name), scope.type ? scope.type->name : NULL);
  Bytes key = {(const uint8_t *)&hash, sizeof hash};
  const TableEntry *known = table_find(&scope.unit->resolved, key);
  if (known)
    return *(const Binding *)known->value;
  Search search = search_start(scope);
  Binding binding = kind == NAME_OF_TYPE ? (Binding){known_type(&search, name), 0}
                                         : known_member(&search, name, kind == NAME_OF_METHOD);
  binding.type = search_finish(&search, binding.type);
  if (!index->resolving)
    table_enter(index->arena, &scope.unit->resolved, key)->value =
        arena_copy(index->arena, &binding, sizeof binding);
  return binding;
}

const char *resolve_known_type(Scope scope, const char *name) {
  return look_up(scope, name, NAME_OF_TYPE).type;
}

Binding resolve_member(Scope scope, const char *name, bool is_method) {
  return look_up(scope, name, is_method ? NAME_OF_METHOD : NAME_OF_FIELD);
}

const char *resolve_type(Scope scope, const char *name) {
  if (text_equal(name, "java.lang.Object"))
    return "java/lang/Object";
  Search search = search_start(scope);
  const char *rest = name;
  const char *first = next_part(&rest, search.scratch);
  const char *type = resolve_known_type(scope, first);
  if (!type && *rest && !guess_is_type_name(first))
    return search_finish(&search, certain_qualified_type(&search, name));
  if (!type)
    type = guess_type(scope.unit, first, search.scratch);
  return search_finish(&search, descend(&search, type, rest));
}
