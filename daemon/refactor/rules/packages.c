// packages.c: packages that were renamed, and source folders that moved.
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "model/names.h"
#include "refactor/model/catalog.h"
#include "refactor/rules/rules.h"

// Pairs of top-level classes that went the same way.
typedef struct Route {
  const char *sides[SIDE_COUNT];
  PairList classes;
} Route;

static Route *route_for(Table *routes, const char *from, const char *to, Arena *arena) {
  TableEntry *entry =
      table_enter(arena, routes, bytes_of_text(text_format(arena, "%s\n%s", from, to)));
  if (!entry->value)
    entry->value = arena_copy(arena, &(Route){.sides = {from, to}}, sizeof(Route));
  return entry->value;
}

// Takes off the folders that both end with, as long as each keeps one.
static void drop_common_end(const char *paths[SIDE_COUNT], Arena *arena) {
  while (strchr(paths[SIDE_OLD], '/') && strchr(paths[SIDE_NEW], '/') &&
         text_equal(path_name(paths[SIDE_OLD]), path_name(paths[SIDE_NEW])))
    for (Side side = 0; side < SIDE_COUNT; side++)
      paths[side] = path_parent(arena, paths[side]);
}

static void add_classes(Findings *findings, const Route *route) {
  LIST_EACH (pair, route->classes)
    findings_pair(findings, *pair, "moved");
}

static bool knows_unchanged_files(const Index *index) {
  LIST_EACH (unit, index->units)
    if (!(*unit)->changed)
      return true;
  return false;
}

static bool has_package_in(const Index *index, const char *package) {
  TABLE_EACH (entry, index->packages)
    if (path_inside((const char *)entry->key.data, package))
      return true;
  return false;
}

void rule_rename_package(Findings *findings) {
  const Matching *matching = findings->matching;
  Index *const *indexes = matching->catalog->indexes;
  Arena *arena = findings->arena;
  Table routes = {0};
  LIST_EACH (pair, matching->pairs[ENTITY_CLASS]) {
    const Entity *old = (*pair)->sides[SIDE_OLD], *new = (*pair)->sides[SIDE_NEW];
    const char *names[] = {old->file->skim.package, new->file->skim.package};
    if (old->owner || new->owner || table_has(&indexes[SIDE_NEW]->packages, names[SIDE_OLD]) ||
        table_has(&indexes[SIDE_OLD]->packages, names[SIDE_NEW]))
      continue;
    drop_common_end(names, arena);
    Route *route = route_for(&routes, names[SIDE_OLD], names[SIDE_NEW], arena);
    LIST_PUSH(arena, &route->classes, *pair);
  }
  TABLE_EACH (entry, routes) {
    const Route *route = entry->value;
    const char *from = route->sides[SIDE_OLD], *to = route->sides[SIDE_NEW];
    // Where only the files that differ are known, a package that one class leaves may live on.
    if (route->classes.count < 2 && !knows_unchanged_files(indexes[SIDE_NEW]))
      continue;
    bool is_nested = path_inside(from, to) || has_package_in(indexes[SIDE_NEW], from);
    findings_add(findings, is_nested ? "Move Package" : "Rename Package", "%s to %s",
                 name_dotted(arena, from), name_dotted(arena, to));
    add_classes(findings, route);
  }
}

static void note_folder(Table *routes, const Entity *old, const Entity *new, Arena *arena) {
  if (!old || !new || old->owner || !text_equal(old->full_name, new->full_name))
    return;
  const char *folders[] = {path_parent(arena, old->file->path),
                           path_parent(arena, new->file->path)};
  if (text_equal(folders[SIDE_OLD], folders[SIDE_NEW]))
    return;
  drop_common_end(folders, arena);
  Route *route = route_for(routes, folders[SIDE_OLD], folders[SIDE_NEW], arena);
  Pair pair = {.sides = {(Entity *)old, (Entity *)new}};
  LIST_PUSH(arena, &route->classes, arena_copy(arena, &pair, sizeof pair));
}

void rule_move_source_folder(Findings *findings) {
  Catalog *catalog = findings->matching->catalog;
  Table routes = {0};
  LIST_EACH (pair, findings->matching->pairs[ENTITY_CLASS])
    note_folder(&routes, (*pair)->sides[SIDE_OLD], (*pair)->sides[SIDE_NEW], findings->arena);
  LIST_EACH (moved, catalog->moved)
    note_folder(&routes, catalog_first_class(catalog, SIDE_OLD, moved->sides[SIDE_OLD]),
                catalog_first_class(catalog, SIDE_NEW, moved->sides[SIDE_NEW]), findings->arena);
  TABLE_EACH (entry, routes) {
    const Route *route = entry->value;
    findings_add(findings, "Move Source Folder", "%s to %s", route->sides[SIDE_OLD],
                 route->sides[SIDE_NEW]);
    LIST_EACH (pair, route->classes) {
      findings_context(findings, (*pair)->sides[SIDE_OLD], "original type declaration");
      findings_context(findings, (*pair)->sides[SIDE_NEW], "moved type declaration");
    }
  }
}
