// What the arguments of `changes` name. A folder or jar that exists wins over a revision.
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "select/compare/git.h"
#include "select/suite/project_git.h"

typedef struct Opener {
  const char *folder;         // The caller's.
  git_repository *repository; // That the folder lies in, or NULL.
  Arena *arena;
  Error *err;
} Opener;

static bool is_path(const Opener *opener, const char *name) {
  return access(path_join(opener->arena, opener->folder, name), F_OK) == 0;
}

static bool looks_like_path(const char *name) {
  return *name == '/' || text_starts_with(name, "./") || text_starts_with(name, "../") ||
         text_ends_with(name, "/") || text_ends_with(name, ".jar");
}

static bool open_path(const Opener *opener, const char *name, Version *out) {
  Arena *arena = opener->arena;
  const char *path = path_join(arena, opener->folder, name);
  *out = (Version){.name = name};
  if (folder_exists(path)) {
    out->folder = path_real(arena, path);
    compare_git_find_rules(out, arena);
    return true;
  }
  if (!text_ends_with(path, ".java") && !text_ends_with(path, ".class"))
    return archive_open(path, arena, &out->jar, opener->err);
  out->folder = path_parent(arena, path);
  out->lone_file = path_name(path);
  return true;
}

static bool open_revision(const Opener *opener, const char *name, Version *out) {
  if (!opener->repository)
    return error_set(opener->err, ERROR_BAD_INPUT,
                     "cannot find '%s': it is no file or folder, and no revision either, since "
                     "'%s' is not in a git repository",
                     name, opener->folder);
  return compare_git_open(opener->repository, name, opener->arena, out, opener->err);
}

static bool open_named(const Opener *opener, const char *name, Version *out) {
  // A script called `release`, or the file HEAD in a bare repository, is no jar.
  if (!strchr(name, '.') && file_exists(path_join(opener->arena, opener->folder, name)) &&
      open_revision(opener, name, out))
    return true;
  if (is_path(opener, name))
    return open_path(opener, name, out);
  if (looks_like_path(name))
    return error_from_errno(opener->err, "find", name);
  return open_revision(opener, name, out);
}

static bool open_working_tree(const Opener *opener, Version *out) {
  const char *top =
      opener->repository ? project_git_work_tree(opener->repository, opener->arena) : NULL;
  return open_path(opener, top ? top : opener->folder, out);
}

// `A..B`, or `A...B`, which starts where B left A. A missing end is HEAD.
static bool open_range(const Opener *opener, const char *range, Version *before, Version *after) {
  const char *dots = strstr(range, "..");
  bool from_base = dots[2] == '.';
  const char *first = text_slice(opener->arena, range, (size_t)(dots - range));
  const char *last = dots + (from_base ? 3 : 2);
  first = *first ? first : "HEAD";
  last = *last ? last : "HEAD";
  if (!open_revision(opener, first, before) || !open_revision(opener, last, after))
    return false;
  const char *base;
  return !from_base || (compare_git_merge_base(opener->repository, first, last, opener->arena,
                                               &base, opener->err) &&
                        open_revision(opener, base, before));
}

static bool is_range(const Opener *opener, const char *name) {
  return strstr(name, "..") && !strstr(name, "/..") && !looks_like_path(name) &&
         !is_path(opener, name);
}

bool version_open_both(const Winnow__ChangesRequest *request, Arena *arena, Version *before,
                       Version *after, Error *err) {
  if (!request->caller || *request->caller->folder != '/')
    return error_set(err, ERROR_BAD_INPUT, "the request lacks the caller's absolute folder");
  const char *folder = request->caller->folder;
  Opener opener = {folder, project_git_open(folder, arena), arena, err};
  if (is_range(&opener, request->before)) {
    if (*request->after)
      return error_set(err, ERROR_BAD_INPUT, "'%s' names both sides, so '%s' is one too many",
                       request->before, request->after);
    return open_range(&opener, request->before, before, after);
  }
  bool ok = *request->before ? open_named(&opener, request->before, before)
                             : open_revision(&opener, "HEAD", before);
  if (!ok || !(*request->after ? open_named(&opener, request->after, after)
                               : open_working_tree(&opener, after)))
    return false;
  compare_git_align(before, after, arena);
  compare_git_align(after, before, arena);
  return true;
}
