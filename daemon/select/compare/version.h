// version.h: one side of a comparison, as files: a folder, a jar or a git revision.
#pragma once

#include <git2.h>

#include "classfile/archive.h"
#include "protocol.pb-c.h"
#include "select/suite/files.h"

typedef struct Version {
  const char *name;   // For messages: as it was typed.
  const char *folder; // On disk, if it is a folder or a lone Java or class file.
  const char *lone_file;
  Archive *jar;
  git_tree *tree;
  git_repository *repository; // Of the tree, or the one whose rules the folder follows; or NULL.
  const char *prefix;         // Where in that work tree the folder is: "" or "core/".
  bool as_git_sees_it;        // The folder is set against a revision.
  FileCache *files;           // What is remembered of folders and class files; or NULL.
} Version;

typedef struct VersionFile {
  const char *path;       // Inside the version.
  git_oid blob;           // In a revision.
  const FileState *state; // Of a class file in a folder, if the version has `files`; or NULL.
} VersionFile;

typedef LIST(VersionFile) VersionFileList;

// Finds what the two arguments name. All that is opened is closed with the arena.
bool version_open_both(const Winnow__ChangesRequest *request, Arena *arena, Version *before,
                       Version *after, Error *err);

// Appends the paths that end in `suffix`, sorted, of a version that is no revision.
bool version_list_files(const Version *version, const char *suffix, Arena *arena, TextList *out,
                        Error *err);

// Each appends files, sorted. The first leaves out what git ignores. The second gives class files
// and, in a folder, jars.
bool version_list_sources(const Version *version, Arena *arena, VersionFileList *out, Error *err);
bool version_list_binaries(const Version *version, Arena *arena, VersionFileList *out, Error *err);

bool version_read(const Version *version, const VersionFile *file, Arena *arena, Bytes *out,
                  Error *err);

// When the file was modified, in nanoseconds; zero unless it is in a folder.
int64_t version_file_time(const Version *version, const char *path, Arena *arena);
int64_t version_time_of(struct timespec time);

// Whether it is such a file as `._Name.java`, which macOS leaves in archives and on foreign disks.
bool version_is_metadata(const char *path);
