#include "select/compare/sources.h"

#include <string.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/text.h"

// Whether a folder called target or build is a build's output. It is not if it is a module with a
// `src` of its own, lies in a `src`, or is part of the file's package.
static bool is_generated(const SourceFile *file, Arena *arena) {
  char *root = text_format(arena, "/%.*s", (int)(path_name(file->path) - file->path), file->path);
  const char *package = text_format(arena, "/%s/", file->skim.package);
  if (text_ends_with(package, root))
    return false;
  if (text_ends_with(root, package))
    root[strlen(root) - strlen(package) + 1] = '\0';
  for (const char *rest = root; rest && !text_starts_with(rest, "/src/");
       rest = strchr(rest + 1, '/'))
    if (text_starts_with(rest, "/target/") || text_starts_with(rest, "/build/"))
      return !text_starts_with(strchr(rest + 1, '/'), "/src/");
  return false;
}

static const SourceFile *moved_to(const SourceFile *file, const char *path, Arena *arena) {
  SourceFile *copy = arena_copy(arena, file, sizeof *file);
  copy->path = path;
  return copy;
}

static bool load(const Version *version, const VersionFile *file, SourceCache *cache, Arena *arena,
                 Arena *scratch, const SourceFile **out, Error *err) {
  const char *key = version->tree
                        ? path_join(scratch, git_oid_tostr_s(&file->blob), path_name(file->path))
                        : NULL;
  const SourceFile *known = key ? table_get(&cache->by_blob, key) : NULL;
  if (known) {
    *out = moved_to(known, file->path, arena);
    return true;
  }
  Bytes raw;
  if (!version_read(version, file, scratch, &raw, err))
    return false;
  *out = source_file_new(file->path, raw, &cache->by_content, arena);
  if (key)
    table_put(arena, &cache->by_blob, key, *out);
  return true;
}

bool compare_load_sources(const Version *version, SourceCache *cache, Arena *arena,
                          SourceFileList *out, Error *err) {
  VersionFileList files = {0};
  if (!version_list_sources(version, arena, &files, err))
    return false;
  LIST_EACH (file, files) {
    Arena *scratch = arena_new();
    const SourceFile *source;
    bool ok = cancel_check(err) && load(version, file, cache, arena, scratch, &source, err);
    if (ok && !is_generated(source, scratch))
      LIST_PUSH(arena, out, source);
    arena_free(scratch);
    if (!ok)
      return false;
  }
  return true;
}
