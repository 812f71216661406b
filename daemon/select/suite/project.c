#include "select/suite/project.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"
#include "select/suite/project_git.h"
#include "store/sharing.h"

// The marks by which a project is known, the surest first; see docs/formats.md.
typedef struct Marks {
  Store *store;
  Arena *arena;
  TextList list;
  struct git_repository *unwalked; // Whose root a known commit stands for; or NULL.
  Error *err;
} Marks;

static void add_mark(Arena *arena, TextList *marks, const char *kind, const char *name) {
  LIST_PUSH(arena, marks, text_format(arena, "%s %s", kind, name));
}

// A commit whose history was walked before stands for the root, which spares the walk.
static bool add_root_marks(Marks *marks, struct git_repository *repository, TextList commits) {
  TextList walked = {0};
  LIST_EACH (commit, commits)
    add_mark(marks->arena, &walked, "history", *commit);
  const char *known = NULL;
  if (!store_find_mark(marks->store, walked, &known, marks->err))
    return false;
  const char *root = known ? NULL : project_git_root_commit(repository, marks->arena);
  if (known) {
    LIST_PUSH(marks->arena, &marks->list, known);
    marks->unwalked = repository;
  }
  if (root)
    add_mark(marks->arena, &marks->list, "root", root);
  if ((known || root) && walked.count)
    LIST_PUSH(marks->arena, &marks->list, walked.items[0]);
  return true;
}

// A folder's path is no mark of a repository, since another may take its place. So a shallow clone
// of a folder borrows the marks of what lies there now.
static bool add_repository_marks(Marks *marks, struct git_repository *repository, bool borrow) {
  TextList commits = project_git_recent_commits(repository, marks->arena);
  if (!commits.count)
    return true;
  bool shallow = project_git_is_shallow(repository);
  if (!shallow && !add_root_marks(marks, repository, commits))
    return false;
  TextList origins = project_git_origins(repository, marks->arena);
  LIST_EACH (origin, origins) {
    if (**origin != '/') {
      add_mark(marks->arena, &marks->list, "remote", *origin);
    } else if (shallow && borrow) {
      struct git_repository *source = project_git_open(*origin, marks->arena);
      if (source && !add_repository_marks(marks, source, false))
        return false;
    }
  }
  LIST_EACH (commit, commits)
    add_mark(marks->arena, &marks->list, "commit", *commit);
  return true;
}

// With its first commit a project takes over its folder's records, and lets the folder go.
static bool identify(Marks *marks, const char *root, Digest *out) {
  Store *store = marks->store;
  TextList folder = {0};
  add_mark(marks->arena, &folder, "folder", root);
  if (!marks->list.count)
    return store_identify(store, folder, out, marks->err);
  const char *known = NULL;
  if (!store_find_mark(store, folder, &known, marks->err))
    return false;
  if (known)
    LIST_PUSH(marks->arena, &marks->list, known);
  return store_unite_projects(store, marks->list, marks->err) &&
         store_identify(store, marks->list, out, marks->err) &&
         (!known || store_drop_mark(store, known, marks->err));
}

// Other stores know a project by its root, so that is looked up once even where it could be spared.
static bool add_unnoted_root(const Marks *marks, Digest project, TextList *lasting) {
  Winnow__KnownProject *known = NULL;
  if (!marks->unwalked)
    return true;
  if (!store_get_project(marks->store, project, marks->arena, &known, marks->err))
    return false;
  const char *root = known ? NULL : project_git_root_commit(marks->unwalked, marks->arena);
  if (root)
    add_mark(marks->arena, lasting, "root", root);
  return true;
}

static bool note_sighting(const Marks *marks, const Project *project) {
  Sighting sighting = {.checkout = project->root};
  if (!add_unnoted_root(marks, project->id, &sighting.lasting))
    return false;
  LIST_EACH (mark, marks->list) {
    if (text_starts_with(*mark, "root ") || text_starts_with(*mark, "remote "))
      LIST_PUSH(marks->arena, &sighting.lasting, *mark);
    else if (text_starts_with(*mark, "commit "))
      LIST_PUSH(marks->arena, &sighting.recent, *mark);
  }
  return store_note_project(marks->store, project->id, &sighting, marks->err);
}

// For a repository that libgit2 cannot open, such as one with SHA-256 ids.
static const char *guess_root(const char *folder, Arena *arena) {
  for (const char *above = folder; strlen(above) > 1; above = path_parent(arena, above))
    if (file_exists(path_join(arena, above, ".git")) ||
        file_exists(path_join(arena, above, ".git/HEAD")))
      return above;
  return folder;
}

const char *project_root(const char *folder, Arena *arena) {
  Arena *scratch = arena_new();
  folder = path_real(scratch, folder);
  struct git_repository *repository = project_git_open(folder, scratch);
  const char *root = repository ? project_git_work_tree(repository, scratch) : NULL;
  root = text_copy(arena, root ? root : guess_root(folder, scratch));
  arena_free(scratch);
  return root;
}

bool project_open(Store *store, const char *folder, Arena *arena, Project *out, Error *err) {
  if (*folder != '/' || !folder_exists(folder))
    return error_set(err, ERROR_BAD_INPUT, "'%s' is not the full path of a folder", folder);
  Marks marks = {.store = store, .arena = arena_new(), .err = err};
  folder = path_real(marks.arena, folder);
  struct git_repository *repository = project_git_open(folder, marks.arena);
  const char *root = repository ? project_git_work_tree(repository, marks.arena) : NULL;
  Project project = {.root = text_copy(arena, root ? root : guess_root(folder, marks.arena))};
  bool ok = config_read(project.root, arena, &project.config, err) &&
            (!root || add_repository_marks(&marks, repository, true)) &&
            identify(&marks, project.root, &project.id) && note_sighting(&marks, &project);
  arena_free(marks.arena);
  if (ok)
    *out = project;
  return ok;
}

// A record must not name one checkout's file by a path that means the same file in all others.
static const char *relative_through_link(const Project *project, const char *path, Arena *arena) {
  for (const char *end = path; *end;) {
    end = strchrnul(end + 1, '/');
    const char *start = text_slice(arena, path, (size_t)(end - path));
    struct stat info;
    if (lstat(start, &info) != 0)
      break;
    if (!S_ISLNK(info.st_mode))
      continue;
    const char *resolved = text_format(arena, "%s%s", path_real(arena, start), end);
    const char *inside = path_inside(resolved, project->root);
    if (inside)
      return inside;
  }
  return NULL;
}

const char *project_relative(const Project *project, const char *path, Arena *arena) {
  const char *inside = path_inside(path, project->root);
  if (!inside && *path == '/')
    inside = relative_through_link(project, path, arena);
  return !inside ? path : *inside ? inside : ".";
}

static bool is_name_byte(uint8_t byte) {
  return isalnum(byte) || byte >= 0x80 || byte == '.' || byte == '_' || byte == '-';
}

// Each piece between two mentions of the checkout goes in with its length, so that no other value
// has the same digest.
static void add_piece(Digester *digester, const uint8_t *start, const uint8_t *end) {
  size_t size = (size_t)(end - start);
  uint8_t length[] = {size >> 24, size >> 16, size >> 8, size};
  digester_add(digester, (Bytes){length, sizeof length});
  digester_add(digester, (Bytes){start, size});
}

Digest project_digest_value(const Project *project, Bytes value) {
  if (!value.size)
    value = bytes_of_text("");
  Digester *digester = digester_new();
  size_t length = strlen(project->root);
  const uint8_t *piece = value.data, *end = value.data + value.size, *from = value.data, *found;
  while (length > 1 && (found = memmem(from, (size_t)(end - from), project->root, length))) {
    from = found + 1;
    if ((found > value.data && is_name_byte(found[-1])) ||
        (found + length < end && is_name_byte(found[length])))
      continue;
    add_piece(digester, piece, found);
    piece = from = found + length;
  }
  add_piece(digester, piece, end);
  return digester_finish(digester);
}
