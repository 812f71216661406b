#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/table.h"
#include "base/text.h"

enum { CODE_SIZE_LIMIT = 32 << 20, MANIFEST_SIZE_LIMIT = 16 << 20 };

// What is parsed takes many times its size.
size_t file_size_limit(const char *name) {
  if (text_ends_with(name, ".java") || text_ends_with(name, ".class"))
    return CODE_SIZE_LIMIT;
  return strcasecmp(path_name(name), "MANIFEST.MF") == 0 ? MANIFEST_SIZE_LIMIT : FILE_SIZE_LIMIT;
}

bool file_check_size(uint64_t size, size_t limit, Error *err) {
  return size <= limit || error_set(err, ERROR_BAD_INPUT, "larger than %zu MiB", limit >> 20);
}

static bool read_open_file(int file, const char *path, size_t limit, Arena *arena, Bytes *out,
                           Error *err) {
  struct stat info;
  if (fstat(file, &info) != 0)
    return error_from_errno(err, "read", path);
  if (!S_ISREG(info.st_mode))
    return error_set(err, ERROR_BAD_INPUT, "cannot read '%s': not a regular file", path);
  if (!file_check_size((uint64_t)info.st_size, limit, err))
    return error_wrap(err, "cannot read '%s'", path);
  size_t expected = (size_t)info.st_size, size = 0;
  uint8_t *data = arena_alloc(arena, expected + 1, 1);
  while (size < expected) {
    ssize_t count = TEMP_FAILURE_RETRY(read(file, data + size, expected - size));
    if (count < 0)
      return error_from_errno(err, "read", path);
    if (count == 0)
      break;
    size += (size_t)count;
  }
  *out = (Bytes){data, size};
  return true;
}

bool file_read(const char *path, Arena *arena, Bytes *out, Error *err) {
  return file_read_at_most(path, file_size_limit(path), arena, out, err);
}

bool file_read_at_most(const char *path, size_t limit, Arena *arena, Bytes *out, Error *err) {
  // O_NONBLOCK, or opening a named pipe would wait for a writer.
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (file < 0)
    return error_from_errno(err, "read", path);
  bool ok = read_open_file(file, path, limit, arena, out, err);
  close(file);
  return ok;
}

bool file_exists(const char *path) {
  struct stat info;
  return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool folder_exists(const char *path) {
  struct stat info;
  return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool folder_create(const char *path, Error *err) {
  if (folder_exists(path))
    return true;
  Arena *arena = arena_new();
  const char *parent = path_parent(arena, path);
  bool ok = text_equal(parent, path) || folder_create(parent, err);
  arena_free(arena);
  if (ok && mkdir(path, 0700) != 0 && !(errno == EEXIST && folder_exists(path)))
    return error_from_errno(err, "create the folder", path);
  return ok;
}

bool folder_list(const char *path, Arena *arena, TextList *out, Error *err) {
  DIR *folder = opendir(path);
  if (!folder)
    return error_from_errno(err, "list", path);
  for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
    if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
      LIST_PUSH(arena, out, text_copy(arena, entry->d_name));
  closedir(folder);
  text_list_sort(out);
  return true;
}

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

char *path_join(Arena *arena, const char *folder, const char *name) {
  if (name[0] == '/' || !*folder)
    return text_copy(arena, name);
  if (text_equal(name, "."))
    return text_copy(arena, folder);
  return text_format(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

char *path_parent(Arena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  if (!slash)
    return text_copy(arena, ".");
  return text_slice(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_inside(const char *path, const char *folder) {
  size_t length = text_equal(folder, "/") ? 0 : strlen(folder);
  if (text_equal(path, folder))
    return ".";
  return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

char *path_real(Arena *arena, const char *path) {
  char real[PATH_MAX];
  return text_copy(arena, realpath(path, real) ? real : path);
}
