#include "select/compare/git.h"

#include <string.h>
#include <sys/stat.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/text.h"
#include "select/suite/project_git.h"

static const char *last_complaint(void) {
  const git_error *error = git_error_last();
  return error ? error->message : "git gives no cause";
}

static void free_object(void *object) {
  git_object_free(object);
}

static bool find_object(git_repository *repository, const char *revision, git_object_t type,
                        Arena *arena, git_object **out, Error *err) {
  git_object *named;
  int status = git_revparse_single(&named, repository, revision);
  if (status == GIT_ENOTFOUND || status == GIT_EUNBORNBRANCH)
    return error_set(err, ERROR_BAD_INPUT,
                     "unknown revision '%s': no such commit, file or folder%s", revision,
                     project_git_is_shallow(repository) ? " (the clone is shallow)" : "");
  if (status != 0)
    return error_set(err, ERROR_BAD_INPUT, "unknown revision '%s': %s", revision, last_complaint());
  arena_defer(arena, free_object, named);
  if (git_object_peel(out, named, type) != 0)
    return error_set(err, ERROR_BAD_INPUT, "cannot use '%s' as a revision: %s", revision,
                     last_complaint());
  arena_defer(arena, free_object, *out);
  return true;
}

bool compare_git_open(git_repository *repository, const char *revision, Arena *arena, Version *out,
                      Error *err) {
  git_object *tree = NULL;
  if (!find_object(repository, revision, GIT_OBJECT_TREE, arena, &tree, err))
    return false;
  *out = (Version){.name = revision, .tree = (git_tree *)tree, .repository = repository};
  return true;
}

bool compare_git_merge_base(git_repository *repository, const char *first, const char *second,
                            Arena *arena, const char **out, Error *err) {
  git_object *a = NULL, *b = NULL;
  if (!find_object(repository, first, GIT_OBJECT_COMMIT, arena, &a, err) ||
      !find_object(repository, second, GIT_OBJECT_COMMIT, arena, &b, err))
    return false;
  git_oid base;
  if (git_merge_base(&base, repository, git_object_id(a), git_object_id(b)) != 0)
    return error_set(err, ERROR_BAD_INPUT, "cannot find where '%s' and '%s' part: %s", first,
                     second, last_complaint());
  *out = text_copy(arena, git_oid_tostr_s(&base));
  return true;
}

static bool is_ignored(git_repository *repository, const char *path) {
  int ignored = 0;
  return git_ignore_path_is_ignored(&ignored, repository, path) == 0 && ignored;
}

void compare_git_find_rules(Version *folder, Arena *arena) {
  git_repository *repository = project_git_open(folder->folder, arena);
  const char *top = repository ? project_git_work_tree(repository, arena) : NULL;
  const char *inside = top ? path_inside(folder->folder, top) : NULL;
  if (!inside)
    return;
  const char *prefix = text_equal(inside, ".") ? "" : text_format(arena, "%s/", inside);
  if (*prefix && is_ignored(repository, prefix))
    return;
  folder->repository = repository;
  folder->prefix = prefix;
}

void compare_git_align(Version *revision, Version *folder, Arena *arena) {
  if (!revision->tree || !folder->prefix ||
      !text_equal(git_repository_path(revision->repository),
                  git_repository_path(folder->repository)))
    return;
  if (*folder->prefix) {
    git_object *part;
    if (git_object_lookup_bypath(&part, (git_object *)revision->tree, folder->prefix,
                                 GIT_OBJECT_TREE) != 0)
      return;
    arena_defer(arena, free_object, part);
    revision->tree = (git_tree *)part;
  }
  folder->as_git_sees_it = true;
}

// A few small trees that each name the next many times make a revision of any size.
enum { TREE_ENTRY_LIMIT = 5000000 };

typedef struct TreeSearch {
  const char *suffix;
  Arena *arena;
  VersionFileList *found;
  Error *err;
  size_t entry_count;
} TreeSearch;

static size_t depth_of(const char *folder) {
  size_t depth = 0;
  for (; (folder = strchr(folder, '/')); folder++)
    depth++;
  return depth;
}

static bool may_go_on(TreeSearch *search, const char *folder, const git_tree_entry *entry) {
  if (++search->entry_count > TREE_ENTRY_LIMIT)
    return error_set(search->err, ERROR_BAD_INPUT, "it has more than %d files and folders",
                     TREE_ENTRY_LIMIT);
  if (git_tree_entry_type(entry) == GIT_OBJECT_TREE && depth_of(folder) >= FOLDER_DEPTH_LIMIT)
    return error_set(search->err, ERROR_BAD_INPUT, "folders are nested more than %d deep, at '%s'",
                     FOLDER_DEPTH_LIMIT, folder);
  return cancel_check(search->err);
}

static int visit_entry(const char *folder, const git_tree_entry *entry, void *payload) {
  TreeSearch *search = payload;
  if (!may_go_on(search, folder, entry))
    return GIT_EUSER;
  const char *name = git_tree_entry_name(entry);
  if (S_ISREG(git_tree_entry_filemode(entry)) && text_ends_with(name, search->suffix) &&
      !version_is_metadata(name))
    LIST_PUSH(
        search->arena, search->found,
        (VersionFile){path_join(search->arena, folder, name), .blob = *git_tree_entry_id(entry)});
  return 0;
}

bool compare_git_list_tree(const Version *revision, const char *suffix, Arena *arena,
                           VersionFileList *out, Error *err) {
  TreeSearch search = {suffix, arena, out, err, 0};
  int status = git_tree_walk(revision->tree, GIT_TREEWALK_PRE, visit_entry, &search);
  if (status != 0 && status != GIT_EUSER)
    error_set(err, ERROR_IO, "%s", last_complaint());
  return status == 0 || error_wrap(err, "cannot list '%s'", revision->name);
}

static void add_if_present(const Version *folder, const char *path, Arena *arena, TextList *out) {
  if (!text_starts_with(path, folder->prefix))
    return;
  path += strlen(folder->prefix);
  struct stat info;
  if (lstat(path_join(arena, folder->folder, path), &info) == 0 && S_ISREG(info.st_mode))
    LIST_PUSH(arena, out, text_copy(arena, path));
}

bool compare_git_list_work_tree(const Version *folder, const char *suffix, Arena *arena,
                                TextList *out, Error *err) {
  // With these options every file that is tracked, or new and not ignored, is a difference.
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_INCLUDE_UNMODIFIED | GIT_DIFF_INCLUDE_UNTRACKED |
                  GIT_DIFF_RECURSE_UNTRACKED_DIRS | GIT_DIFF_IGNORE_SUBMODULES;
  git_diff *diff;
  if (git_diff_index_to_workdir(&diff, folder->repository, NULL, &options) != 0)
    return error_set(err, ERROR_IO, "cannot list '%s': %s", folder->name, last_complaint());
  for (size_t i = 0; i < git_diff_num_deltas(diff); i++) {
    const char *path = git_diff_get_delta(diff, i)->new_file.path;
    if (text_ends_with(path, suffix))
      add_if_present(folder, path, arena, out);
  }
  git_diff_free(diff);
  return true;
}

bool compare_git_list_tracked(const Version *folder, Arena *arena, TrackedFileList *out,
                              Error *err) {
  git_index *index;
  if (git_repository_index(&index, folder->repository) != 0)
    return error_set(err, ERROR_IO, "cannot list '%s': %s", folder->name, last_complaint());
  for (size_t i = 0; i < git_index_entrycount(index); i++) {
    const git_index_entry *entry = git_index_get_byindex(index, i);
    if (text_starts_with(entry->path, folder->prefix))
      LIST_PUSH(arena, out,
                (TrackedFile){text_copy(arena, entry->path + strlen(folder->prefix)), entry->id,
                              !S_ISREG(entry->mode)});
  }
  git_index_free(index);
  return true;
}

TextList compare_git_drop_ignored(const Version *folder, TextList paths, Arena *arena) {
  git_index *index = NULL;
  if (git_repository_index(&index, folder->repository) != 0)
    return paths;
  TextList kept = {0};
  LIST_EACH (path, paths) {
    const char *in_work_tree = path_join(arena, folder->prefix, *path);
    if (git_index_find(NULL, index, in_work_tree) == 0 ||
        !is_ignored(folder->repository, in_work_tree))
      LIST_PUSH(arena, &kept, *path);
  }
  git_index_free(index);
  return kept;
}

// From the object's header, since looking it up would expand all of it.
static bool check_blob_size(git_repository *repository, const VersionFile *file, Error *err) {
  git_odb *objects = NULL;
  size_t size = 0;
  git_object_t type;
  bool ok = (git_repository_odb(&objects, repository) == 0 &&
             git_odb_read_header(&size, &type, objects, &file->blob) == 0) ||
            error_set(err, ERROR_IO, "%s", last_complaint());
  git_odb_free(objects);
  return ok && file_check_size(size, file_size_limit(file->path), err);
}

bool compare_git_read(const Version *revision, const VersionFile *file, Arena *arena, Bytes *out,
                      Error *err) {
  if (!check_blob_size(revision->repository, file, err))
    return error_wrap(err, "cannot read '%s' in '%s'", file->path, revision->name);
  git_blob *blob;
  if (git_blob_lookup(&blob, revision->repository, &file->blob) != 0)
    return error_set(err, ERROR_IO, "cannot read '%s' in '%s': %s", file->path, revision->name,
                     last_complaint());
  arena_defer(arena, free_object, blob);
  *out = (Bytes){git_blob_rawcontent(blob), git_blob_rawsize(blob)};
  return true;
}
