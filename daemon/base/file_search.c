// The search of folders. Apart from file.c, it keeps the hashing libraries out of libwinnow.
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/table.h"
#include "base/text.h"

typedef struct Search {
  const char *root, *suffix;
  Arena *arena, *scratch;
  TextList *found;
  FoundFolderList *folders; // May be NULL.
  Table routes;             // From a folder's identity to how often it was reached.
  bool failed;
  Error *err;
} Search;

typedef struct Ancestor {
  const struct Ancestor *parent;
  dev_t device;
  ino_t inode;
  unsigned depth;
} Ancestor;

static bool is_circle(const Ancestor *folder) {
  for (const Ancestor *above = folder->parent; above; above = above->parent)
    if (above->device == folder->device && above->inode == folder->inode)
      return true;
  return false;
}

typedef struct Entry {
  unsigned char type; // Of what it leads to.
  bool is_link;       // Or it may be one.
  uint64_t hash;
} Entry;

static Entry examine_entry(DIR *folder, const struct dirent *listed) {
  Entry entry = {listed->d_type, listed->d_type == DT_LNK || listed->d_type == DT_UNKNOWN, 0};
  struct stat info;
  if (entry.is_link)
    entry.type =
        fstatat(dirfd(folder), listed->d_name, &info, 0) == 0 ? IFTODT(info.st_mode) : DT_UNKNOWN;
  entry.hash = hash_text(entry.type, listed->d_name);
  if (entry.is_link && entry.type == DT_DIR)
    entry.hash = hash_number(hash_number(entry.hash, info.st_dev), info.st_ino);
  return entry;
}

uint64_t folder_fingerprint(DIR *folder, bool *has_links) {
  uint64_t sum = 0;
  *has_links = false;
  for (const struct dirent *listed = readdir(folder); listed; listed = readdir(folder)) {
    Entry entry = examine_entry(folder, listed);
    sum += entry.hash;
    *has_links |= entry.is_link;
  }
  return sum;
}

// Links can lead to one folder by exponentially many routes, with no circle among them.
static bool has_too_many_routes(Search *search, const Ancestor *folder) {
  const uint64_t key[] = {folder->device, folder->inode};
  TableEntry *entry =
      table_enter(search->scratch, &search->routes, (Bytes){(const uint8_t *)key, sizeof key});
  if (!entry->value)
    entry->value = ARENA_NEW(search->scratch, size_t);
  return ++*(size_t *)entry->value > FOLDER_ROUTE_LIMIT;
}

static void search_folder(Search *search, const char *prefix, const Ancestor *parent);

static void search_entries(Search *search, DIR *folder, const char *prefix, const Ancestor *self) {
  uint64_t fingerprint = 0;
  for (const struct dirent *listed = readdir(folder); listed; listed = readdir(folder)) {
    const char *name = listed->d_name;
    Entry entry = examine_entry(folder, listed);
    fingerprint += entry.hash;
    if (text_equal(name, ".") || text_equal(name, "..") || text_equal(name, ".git"))
      continue;
    if (entry.type == DT_REG && text_ends_with(name, search->suffix))
      LIST_PUSH(search->arena, search->found, text_format(search->arena, "%s%s", prefix, name));
    if (entry.type == DT_DIR)
      search_folder(search, text_format(search->scratch, "%s%s/", prefix, name), self);
  }
  if (search->folders)
    LIST_PUSH(search->arena, search->folders,
              (FoundFolder){text_copy(search->arena, prefix), fingerprint});
}

// The cause comes before the path of the folder, which may be too long for a message.
static bool search_open_folder(Search *search, DIR *folder, const char *prefix,
                               const Ancestor *parent, Error *err) {
  struct stat info;
  if (fstat(dirfd(folder), &info) != 0)
    return error_from_errno(err, "list", path_join(search->scratch, search->root, prefix));
  Ancestor self = {parent, info.st_dev, info.st_ino, parent ? parent->depth + 1 : 0};
  if (is_circle(&self))
    return true;
  if (self.depth > FOLDER_DEPTH_LIMIT)
    return error_set(err, ERROR_BAD_INPUT,
                     "cannot list '%s': folders are nested more than %d deep, at '%s'",
                     search->root, FOLDER_DEPTH_LIMIT, prefix);
  if (has_too_many_routes(search, &self))
    return error_set(err, ERROR_BAD_INPUT,
                     "cannot list '%s': links lead by more than %d routes to '%s'", search->root,
                     FOLDER_ROUTE_LIMIT, prefix);
  search_entries(search, folder, prefix, &self);
  return true;
}

static void search_folder(Search *search, const char *prefix, const Ancestor *parent) {
  const char *path = *prefix ? path_join(search->scratch, search->root, prefix) : search->root;
  DIR *folder = opendir(path);
  Error err;
  bool ok = folder ? search_open_folder(search, folder, prefix, parent, &err)
                   : error_from_errno(&err, "list", path);
  if (folder)
    closedir(folder);
  if (!ok && !search->failed)
    *search->err = err;
  search->failed |= !ok;
}

bool folder_find(const char *root, const char *suffix, Arena *arena, TextList *out, Error *err) {
  return folder_find_with_folders(root, suffix, arena, out, NULL, err);
}

bool folder_find_with_folders(const char *root, const char *suffix, Arena *arena, TextList *out,
                              FoundFolderList *folders, Error *err) {
  Search search = {root, suffix, arena, arena_new(), out, folders, .err = err};
  search_folder(&search, "", NULL);
  arena_free(search.scratch);
  text_list_sort(out);
  return !search.failed;
}
