#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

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
