#include "classfile/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "classfile/jar.h"
#include "classfile/jimage.h"

// A folder has neither `jar` nor `image`.
struct Archive {
  const char *path;
  Jar *jar;
  Jimage *image;
};

static bool open_content(Archive *archive, int file, Arena *arena, Error *err) {
  struct stat info;
  if (fstat(file, &info) != 0)
    return error_from_errno(err, "open", archive->path);
  if (S_ISDIR(info.st_mode))
    return true;
  bool ok;
  if (!S_ISREG(info.st_mode))
    ok = error_set(err, ERROR_BAD_INPUT, "not a regular file");
  else if (jimage_has_magic(file))
    ok = jimage_open(file, (size_t)info.st_size, arena, &archive->image, err);
  else
    ok = jar_open(file, (size_t)info.st_size, arena, &archive->jar, err);
  return ok || error_wrap(err, "cannot open '%s'", archive->path);
}

bool archive_open(const char *path, Arena *arena, Archive **out, Error *err) {
  // O_NONBLOCK, or opening a named pipe would wait for a writer.
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (file < 0)
    return error_from_errno(err, "open", path);
  Archive *archive = ARENA_NEW(arena, Archive);
  archive->path = text_copy(arena, path);
  bool ok = open_content(archive, file, arena, err);
  close(file);
  if (ok)
    *out = archive;
  return ok;
}

bool archive_list(Archive *archive, const char *suffix, Arena *arena, TextList *out, Error *err) {
  if (archive->jar)
    jar_list(archive->jar, suffix, arena, out);
  else if (!archive->image)
    return folder_find(archive->path, suffix, arena, out, err);
  else if (!jimage_list(archive->image, suffix, arena, out, err))
    return error_wrap(err, "cannot list '%s'", archive->path);
  text_list_sort(out);
  return true;
}

void archive_list_folders(Archive *archive, Arena *arena, TextList *out) {
  if (archive->jar)
    jar_list_folders(archive->jar, arena, out);
  text_list_sort(out);
}

static bool leads_outside(const char *name) {
  return name[0] == '/' || text_starts_with(name, "../") || strstr(name, "/../");
}

static bool read_from_folder(const char *folder, const char *name, Arena *arena, Bytes *out,
                             Error *err) {
  *out = (Bytes){0};
  if (leads_outside(name))
    return true;
  const char *path = path_join(arena, folder, name);
  struct stat info;
  return file_read(path, arena, out, err) ||
         (stat(path, &info) != 0 ? errno == ENOENT || errno == ENOTDIR : S_ISDIR(info.st_mode));
}

bool archive_read(Archive *archive, const char *name, Arena *arena, Bytes *out, Error *err) {
  if (!archive->jar && !archive->image)
    return read_from_folder(archive->path, name, arena, out, err);
  bool ok = archive->jar ? jar_read(archive->jar, name, arena, out, err)
                         : jimage_read(archive->image, name, arena, out, err);
  return ok || error_wrap(err, "cannot read '%s' in '%s'", name, archive->path);
}
