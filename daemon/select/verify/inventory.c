#include "select/verify/inventory.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "select/compare/git.h"

// All the tables are sets, over both sides. A folder ends with a slash, and the top one is empty.
typedef struct Inventory {
  Arena *arena;
  Table wares; // Path to Ware.
  Table class_roots, class_folders, class_jars;
  Table tracked, ignored;
  bool is_in_output; // A side is itself a folder such as `target`.
} Inventory;

static Ware *ware_at(Inventory *inventory, const char *path) {
  TableEntry *entry = table_enter(inventory->arena, &inventory->wares, bytes_of_text(path));
  if (!entry->value)
    entry->value = arena_copy(inventory->arena, &(Ware){.path = path}, sizeof(Ware));
  return entry->value;
}

static Bytes prefix_of(const char *path, const char *end) {
  return (Bytes){(const uint8_t *)path, (size_t)(end - path)};
}

static void note_class(Inventory *inventory, const ClassFile *class) {
  Arena *arena = inventory->arena;
  const char *path = class->path;
  if (class->in_jar) {
    table_enter(arena, &inventory->class_jars, prefix_of(path, strstr(path, "!/")));
    return;
  }
  for (const char *slash = path; (slash = strchr(slash, '/'));)
    table_enter(arena, &inventory->class_folders, prefix_of(path, ++slash));
  const char *tail = text_format(arena, "%s.class", class->entry.name);
  if (text_ends_with(path, tail))
    table_enter(arena, &inventory->class_roots, prefix_of(path, strchr(path, 0) - strlen(tail)));
}

static bool note_git_view(Inventory *inventory, const Version *version, Side side, TextList paths,
                          Error *err) {
  Arena *arena = inventory->arena;
  TrackedFileList tracked = {0};
  if (!compare_git_list_tracked(version, arena, &tracked, err))
    return false;
  LIST_EACH (file, tracked) {
    table_add(arena, &inventory->tracked, file->path);
    if (file->is_link)
      ware_at(inventory, file->path)->links[side] = &file->id;
  }
  TextList kept = compare_git_drop_ignored(version, paths, arena);
  size_t next = 0;
  LIST_EACH (path, paths) {
    if (next < kept.count && kept.items[next] == *path)
      next++;
    else
      table_add(arena, &inventory->ignored, *path);
  }
  return true;
}

static bool is_output_name(const char *name) {
  return text_equal(name, "target") || text_equal(name, "build");
}

static bool note_side(Inventory *inventory, const Comparison *comparison, Side side, Error *err) {
  const Version *version = &comparison->versions[side];
  TextList all = {0}, paths = {0};
  if (!version_list_files(version, "", inventory->arena, &all, err))
    return false;
  LIST_EACH (path, all)
    if (!text_ends_with(*path, ".class") && !version_is_metadata(*path)) {
      LIST_PUSH(inventory->arena, &paths, *path);
      ware_at(inventory, *path)->is_in[side] = true;
    }
  LIST_EACH (class, comparison->builds[side].classes)
    note_class(inventory, *class);
  if (version->jar)
    table_add(inventory->arena, &inventory->class_roots, "");
  inventory->is_in_output |= version->folder && is_output_name(path_name(version->folder)) &&
                             !comparison->builds[side].sources.count;
  return !version->repository || note_git_view(inventory, version, side, paths, err);
}

static bool has_build_file(const Inventory *inventory, const char *module, const char *output) {
  static const char *const of_build[] = {"build.gradle", "build.gradle.kts", "build.xml",
                                         "settings.gradle", "settings.gradle.kts"};
  Arena *arena = inventory->arena;
  if (text_equal(output, "target"))
    return table_has(&inventory->wares, path_join(arena, module, "pom.xml"));
  for (size_t i = 0; i < COUNT_OF(of_build); i++)
    if (table_has(&inventory->wares, path_join(arena, module, of_build[i])))
      return true;
  return false;
}

// The rest of `path` after the folder that a build writes to, or NULL if it lies in none.
static const char *inside_output(const Inventory *inventory, const char *path) {
  Arena *arena = inventory->arena;
  if (inventory->is_in_output)
    return path;
  for (const char *part = path, *slash; (slash = strchr(part, '/')); part = slash + 1) {
    const char *name = text_slice(arena, part, (size_t)(slash - part));
    if (text_equal(name, "src"))
      return NULL;
    if (text_equal(name, ".gradle"))
      return slash + 1;
    if (!is_output_name(name) ||
        table_has(&inventory->wares,
                  text_format(arena, "%.*s/pom.xml", (int)(slash - path), path)) ||
        text_starts_with(slash, "/src/"))
      continue;
    if (table_find(&inventory->class_folders, prefix_of(path, slash + 1)) ||
        has_build_file(inventory, text_slice(arena, path, (size_t)(part - path)), name))
      return slash + 1;
  }
  return NULL;
}

// A module may have resources and no classes, and Gradle keeps the two apart.
static bool is_on_class_path(const Inventory *inventory, const char *path, const char *in_output) {
  static const char *const usual[] = {"classes/", "test-classes/", "resources/"};
  for (size_t i = 0; in_output && i < COUNT_OF(usual); i++)
    if (text_starts_with(in_output, usual[i]))
      return true;
  for (const char *end = path; end; end = strchr(end, '/') ? strchr(end, '/') + 1 : NULL)
    if (table_find(&inventory->class_roots, prefix_of(path, end)))
      return true;
  return false;
}

bool inventory_take(const Comparison *comparison, Arena *arena, WareList *out, Error *err) {
  Inventory inventory = {.arena = arena};
  if (!note_side(&inventory, comparison, SIDE_OLD, err) ||
      !note_side(&inventory, comparison, SIDE_NEW, err))
    return false;
  TextList paths = {0};
  TABLE_EACH (entry, inventory.wares)
    LIST_PUSH(arena, &paths, (const char *)entry->key.data);
  text_list_sort(&paths);
  LIST_EACH (path, paths) {
    Ware *ware = table_get(&inventory.wares, *path);
    const char *in_output = inside_output(&inventory, *path);
    ware->is_on_class_path = is_on_class_path(&inventory, *path, in_output);
    if (ware->is_on_class_path || table_has(&inventory.tracked, *path) ||
        table_has(&inventory.class_jars, *path) ||
        (!in_output && !table_has(&inventory.ignored, *path)))
      LIST_PUSH(arena, out, *ware);
  }
  return true;
}
