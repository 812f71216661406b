#include "select/compare/data.h"

#include <fnmatch.h>
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"

static bool is_named_for_data(const char *folder) {
  static const char *const patterns[] = {"resources",     "resources[-_]*", "*[-_]resources",
                                         "testresources", "testdata",       "test[-_]data",
                                         "fixtures",      "__fixtures__"};
  for (size_t i = 0; i < COUNT_OF(patterns); i++)
    if (fnmatch(patterns[i], folder, FNM_CASEFOLD) == 0)
      return true;
  return false;
}

// A package may have such a name too, and so may a module: `resources/src/main/java`. But a whole
// project below `src/test/resources` is data.
static bool is_data(const SourceFile *file, Arena *arena) {
  char *root = text_format(arena, "/%.*s", (int)(path_name(file->path) - file->path), file->path);
  const char *package = text_format(arena, "/%s/", file->skim.package);
  if (text_ends_with(root, package))
    root[strlen(root) - strlen(package) + 1] = '\0';
  bool is_in_src = false;
  for (const char *rest = root + 1; *rest; rest = strchr(rest, '/') + 1) {
    const char *folder = text_slice(arena, rest, strcspn(rest, "/"));
    if (is_in_src && text_equal(folder, "java"))
      return false;
    if (is_named_for_data(folder) && (is_in_src || !text_starts_with(strchr(rest, '/'), "/src/")))
      return true;
    is_in_src |= text_equal(folder, "src");
  }
  return false;
}

static bool is_readable(const SourceFile *file, Side side, Arena *arena, Error *err) {
  SourceFileList alone[SIDE_COUNT] = {0};
  LIST_PUSH(arena, &alone[side], file);
  return sources_load(alone[SIDE_OLD], alone[SIDE_NEW], program_new(arena, ORIGIN_SOURCE),
                      program_new(arena, ORIGIN_SOURCE), err);
}

static void check_file(Comparison *comparison, const SourceFile *file, Side side, Table *bad) {
  Arena *scratch = arena_new();
  Error err;
  if (is_data(file, scratch) && !is_readable(file, side, scratch, &err) &&
      table_add(comparison->arena, bad, file->path))
    MESSAGE_PUSH(comparison->answer_arena, comparison->answer, passed_over,
                 text_copy(comparison->answer_arena, err.message));
  arena_free(scratch);
}

Table compare_find_bad_data(Comparison *comparison) {
  Table bad = {0};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    Table others = {0};
    LIST_EACH (other, comparison->builds[side_opposite(side)].sources)
      table_put(comparison->arena, &others, (*other)->path, *other);
    LIST_EACH (file, comparison->builds[side].sources) {
      const SourceFile *twin = table_get(&others, (*file)->path);
      if (!twin || twin->hash != (*file)->hash)
        check_file(comparison, *file, side, &bad);
    }
  }
  return bad;
}
