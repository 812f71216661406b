#include "select/compare/version.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"
#include "select/compare/git.h"
#include "select/suite/tree.h"

bool version_list_files(const Version *version, const char *suffix, Arena *arena, TextList *out,
                        Error *err) {
  if (version->jar)
    return archive_list(version->jar, suffix, arena, out, err);
  if (!version->lone_file && version->files)
    return tree_list(version->files, version->folder, (const char *[]){suffix, NULL}, arena, out,
                     err);
  if (!version->lone_file)
    return folder_find(version->folder, suffix, arena, out, err);
  if (text_ends_with(version->lone_file, suffix))
    LIST_PUSH(arena, out, version->lone_file);
  return true;
}

bool version_is_metadata(const char *path) {
  return text_starts_with(path_name(path), "._");
}

bool version_list_sources(const Version *version, Arena *arena, VersionFileList *out, Error *err) {
  if (version->tree)
    return compare_git_list_tree(version, ".java", arena, out, err);
  TextList paths = {0};
  if (version->as_git_sees_it ? !compare_git_list_work_tree(version, ".java", arena, &paths, err)
                              : !version_list_files(version, ".java", arena, &paths, err))
    return false;
  if (version->repository && !version->as_git_sees_it)
    paths = compare_git_drop_ignored(version, paths, arena);
  LIST_EACH (path, paths)
    if (!version_is_metadata(*path))
      LIST_PUSH(arena, out, (VersionFile){.path = *path});
  return true;
}

static bool scan_binaries(const Version *version, Arena *arena, VersionFileList *out, Error *err) {
  Tree classes;
  TextList jars = {0};
  if (!tree_scan(version->files, version->folder, (const char *[]){".class", NULL}, arena, &classes,
                 err) ||
      !version_list_files(version, ".jar", arena, &jars, err))
    return false;
  for (size_t i = 0, jar = 0; i < classes.paths.count || jar < jars.count;) {
    VersionFile file = {0};
    if (i == classes.paths.count ||
        (jar < jars.count && strcmp(jars.items[jar], classes.paths.items[i]) < 0)) {
      file.path = jars.items[jar++];
    } else {
      file.state = classes.is_read[i] ? &classes.states[i] : NULL;
      file.path = classes.paths.items[i++];
    }
    if (!version_is_metadata(file.path))
      LIST_PUSH(arena, out, file);
  }
  return true;
}

bool version_list_binaries(const Version *version, Arena *arena, VersionFileList *out, Error *err) {
  if (version->tree)
    return compare_git_list_tree(version, ".class", arena, out, err);
  if (version->files && version->folder && !version->lone_file)
    return scan_binaries(version, arena, out, err);
  TextList paths = {0};
  if (!version_list_files(version, "", arena, &paths, err))
    return false;
  LIST_EACH (path, paths)
    if ((text_ends_with(*path, ".class") || (version->folder && text_ends_with(*path, ".jar"))) &&
        !version_is_metadata(*path))
      LIST_PUSH(arena, out, (VersionFile){.path = *path});
  return true;
}

bool version_read(const Version *version, const VersionFile *file, Arena *arena, Bytes *out,
                  Error *err) {
  if (version->tree)
    return compare_git_read(version, file, arena, out, err);
  if (version->jar)
    return archive_read(version->jar, file->path, arena, out, err);
  return file_read(path_join(arena, version->folder, file->path), arena, out, err);
}

int64_t version_time_of(struct timespec time) {
  // Unsigned, since a file may be dated after 2262.
  return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

int64_t version_file_time(const Version *version, const char *path, Arena *arena) {
  struct stat info;
  if (!version->folder || stat(path_join(arena, version->folder, path), &info) != 0)
    return 0;
  return version_time_of(info.st_mtim);
}
