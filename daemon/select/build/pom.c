#include "select/build/pom.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

enum { SUBSTITUTION_LIMIT = 16 };

typedef struct Shelf {
  Arena *arena;
  const char *repository;
  Table by_path, modules; // Each to a Pom, by its real path.
} Shelf;

static const char *pom_path(const char *folder, const char *name, Arena *arena) {
  const char *path = path_join(arena, folder, name);
  return folder_exists(path) ? path_join(arena, path, "pom.xml") : path;
}

// NULL if there is no such file.
static Pom *load(Shelf *shelf, const char *path) {
  if (!file_exists(path))
    return NULL;
  Arena *arena = shelf->arena;
  path = path_real(arena, path);
  Pom *pom = table_get(&shelf->by_path, path);
  if (pom)
    return pom;
  pom = ARENA_NEW(arena, Pom);
  pom->path = path;
  Error err;
  if (xml_read(path, arena, &pom->elements, &err))
    pom->project = pom->elements.items[0];
  else
    pom->error = text_copy(arena, err.message);
  table_put(arena, &shelf->by_path, path, pom);
  return pom;
}

static void add_module(Shelf *shelf, const char *path) {
  const Pom *pom = load(shelf, path);
  if (pom)
    table_put(shelf->arena, &shelf->modules, pom->path, pom);
}

static void add_modules_of(Shelf *shelf, const Pom *pom) {
  const char *folder = path_parent(shelf->arena, pom->path);
  LIST_EACH (element, pom->elements)
    if (text_equal((*element)->name, "module") || text_equal((*element)->name, "subproject"))
      add_module(shelf, pom_path(folder, (*element)->text, shelf->arena));
}

static bool is_named(const Pom *pom, const Element *parent) {
  const char *artifact = xml_text(parent, "artifactId");
  return pom && (!artifact || text_equal(xml_text(pom->project, "artifactId"), artifact));
}

static const Pom *load_from_repository(Shelf *shelf, const Element *parent) {
  const char *group = xml_text(parent, "groupId"), *artifact = xml_text(parent, "artifactId");
  const char *version = xml_text(parent, "version");
  if (!shelf->repository || !group || !artifact || !version)
    return NULL;
  Pom *pom = load(shelf, text_format(shelf->arena, "%s/%s/%s/%s/%s-%s.pom", shelf->repository,
                                     text_replace(shelf->arena, group, ".", "/"), artifact, version,
                                     artifact, version));
  if (pom)
    pom->is_released = !text_ends_with(version, "-SNAPSHOT");
  return pom;
}

static const Pom *find_parent(Shelf *shelf, const Pom *pom, const Element *parent) {
  const char *relative = xml_text(parent, "relativePath");
  const char *folder = path_parent(shelf->arena, pom->path);
  const Pom *near = relative && !*relative
                        ? NULL
                        : load(shelf, pom_path(folder, relative ? relative : "..", shelf->arena));
  if (is_named(near, parent))
    return near;
  TABLE_EACH (entry, shelf->modules)
    if (entry->value != pom && is_named(entry->value, parent))
      return entry->value;
  return load_from_repository(shelf, parent);
}

static void link_parent(Shelf *shelf, Pom *pom) {
  const Element *named = xml_child(pom->project, "parent");
  const Pom *parent = named ? find_parent(shelf, pom, named) : NULL;
  for (const Pom *above = parent; above; above = above->parent)
    if (above == pom)
      parent = NULL;
  pom->parent = parent;
  pom->lacks_parent = named && !parent;
}

Poms poms_read(TextList paths, const char *repository, Arena *arena) {
  Shelf shelf = {.arena = arena, .repository = repository};
  Poms poms = {0};
  LIST_EACH (path, paths)
    add_module(&shelf, *path);
  for (size_t i = 0; i < shelf.modules.entries.count; i++) {
    const Pom *pom = shelf.modules.entries.items[i].value;
    LIST_PUSH(arena, &poms.modules, pom);
    add_modules_of(&shelf, pom);
  }
  for (size_t i = 0; i < shelf.by_path.entries.count; i++) {
    Pom *pom = shelf.by_path.entries.items[i].value;
    LIST_PUSH(arena, &poms.all, pom);
    link_parent(&shelf, pom);
  }
  return poms;
}

const char *pom_property(const Pom *pom, const char *name) {
  for (; pom; pom = pom->parent)
    LIST_EACH (each, pom->elements) {
      const Element *element = *each;
      if (text_equal(element->name, name) && element->parent &&
          text_equal(element->parent->name, "properties"))
        return element->text;
    }
  return NULL;
}

const char *pom_resolve(const Pom *pom, const char *text, Arena *arena) {
  for (int i = 0; text && i < SUBSTITUTION_LIMIT; i++) {
    const char *start = strstr(text, "${"), *end = start ? strchr(start, '}') : NULL;
    if (!end)
      return text;
    const char *value = pom_property(pom, text_slice(arena, start + 2, (size_t)(end - start - 2)));
    text = value ? text_format(arena, "%.*s%s%s", (int)(start - text), text, value, end + 1) : NULL;
  }
  return NULL;
}

ElementList pom_plugins(const Pom *pom, const char *artifact, Arena *arena) {
  ElementList plugins = {0};
  for (; pom; pom = pom->parent)
    LIST_EACH (element, pom->elements)
      if (text_equal((*element)->name, "plugin") &&
          text_equal(xml_text(*element, "artifactId"), artifact))
        LIST_PUSH(arena, &plugins, *element);
  return plugins;
}

const char *pom_parameter(const Pom *pom, const char *artifact, const char *parameter,
                          const char *property, Arena *arena) {
  ElementList plugins = pom_plugins(pom, artifact, arena);
  LIST_EACH (plugin, plugins) {
    const char *value = xml_text(xml_child(*plugin, "configuration"), parameter);
    const Element *executions = xml_child(*plugin, "executions");
    for (size_t i = 0; !value && executions && i < executions->children.count; i++)
      value = xml_text(xml_child(executions->children.items[i], "configuration"), parameter);
    if (value)
      return value;
  }
  return property ? pom_property(pom, property) : NULL;
}

const char *pom_plugin_version(const Pom *pom, const char *artifact, Arena *arena) {
  ElementList plugins = pom_plugins(pom, artifact, arena);
  LIST_EACH (plugin, plugins)
    if (xml_text(*plugin, "version"))
      return pom_resolve(pom, xml_text(*plugin, "version"), arena);
  return NULL;
}

bool pom_is_complete(const Pom *pom) {
  while (pom && pom->project && !pom->lacks_parent)
    pom = pom->parent;
  return !pom;
}
