#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

static bool read_open_file(int file, const char *path, Arena *arena, Bytes *out, Error *err) {
  struct stat info;
  if (fstat(file, &info) != 0)
    return error_from_errno(err, "read", path);
  if (!S_ISREG(info.st_mode))
    return error_set(err, ERROR_BAD_INPUT, "cannot read '%s': not a regular file", path);
  if (info.st_size > FILE_SIZE_LIMIT)
    return error_set(err, ERROR_BAD_INPUT, "cannot read '%s': larger than %d MiB", path,
                     FILE_SIZE_LIMIT >> 20);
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
  // O_NONBLOCK, or opening a named pipe would wait for a writer.
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0)
    return error_from_errno(err, "read", path);
  bool ok = read_open_file(file, path, arena, out, err);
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
  Arena *arena;
  TextList *found;
  Error *err;
} Search;

typedef struct Ancestor {
  const struct Ancestor *parent;
  dev_t device;
  ino_t inode;
} Ancestor;

static bool is_circle(const Ancestor *folder) {
  for (const Ancestor *above = folder->parent; above; above = above->parent)
    if (above->device == folder->device && above->inode == folder->inode)
      return true;
  return false;
}

static unsigned char entry_type(DIR *folder, const struct dirent *entry) {
  struct stat info;
  if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
    return entry->d_type;
  return fstatat(dirfd(folder), entry->d_name, &info, 0) == 0 ? IFTODT(info.st_mode) : DT_UNKNOWN;
}

static bool search_folder(const Search *search, const char *prefix, const Ancestor *parent);

static bool search_entries(const Search *search, DIR *folder, const char *prefix,
                           const Ancestor *self) {
  for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
    const char *name = entry->d_name;
    if (text_equal(name, ".") || text_equal(name, "..") || text_equal(name, ".git"))
      continue;
    unsigned char type = entry_type(folder, entry);
    if (type == DT_REG && text_ends_with(name, search->suffix))
      LIST_PUSH(search->arena, search->found, text_format(search->arena, "%s%s", prefix, name));
    if (type == DT_DIR &&
        !search_folder(search, text_format(search->arena, "%s%s/", prefix, name), self))
      return false;
  }
  return true;
}

static bool search_folder(const Search *search, const char *prefix, const Ancestor *parent) {
  const char *path = *prefix ? path_join(search->arena, search->root, prefix) : search->root;
  DIR *folder = opendir(path);
  if (!folder)
    return error_from_errno(search->err, "list", path);
  struct stat info;
  bool ok = fstat(dirfd(folder), &info) == 0;
  if (ok) {
    Ancestor self = {parent, info.st_dev, info.st_ino};
    ok = is_circle(&self) || search_entries(search, folder, prefix, &self);
  } else {
    error_from_errno(search->err, "list", path);
  }
  closedir(folder);
  return ok;
}

bool folder_find(const char *root, const char *suffix, Arena *arena, TextList *out, Error *err) {
  if (!search_folder(&(Search){root, suffix, arena, out, err}, "", NULL))
    return false;
  text_list_sort(out);
  return true;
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
