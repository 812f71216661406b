// git.h: revisions, read from git's objects with no checkout, and git's view of a folder.
#pragma once

#include "select/compare/version.h"

bool compare_git_open(git_repository *repository, const char *revision, Arena *arena, Version *out,
                      Error *err);
bool compare_git_merge_base(git_repository *repository, const char *first, const char *second,
                            Arena *arena, const char **out, Error *err);

// Sets a folder's `repository` and `prefix`, if it lies in a work tree and is not itself ignored.
void compare_git_find_rules(Version *folder, Arena *arena);

// If `revision` is one, and `folder` is part of its work tree, narrows it to that part.
void compare_git_align(Version *revision, Version *folder, Arena *arena);

// Neither follows links or enters submodules.
bool compare_git_list_tree(const Version *revision, const char *suffix, Arena *arena,
                           VersionFileList *out, Error *err);
bool compare_git_list_work_tree(const Version *folder, const char *suffix, Arena *arena,
                                TextList *out, Error *err);

typedef struct TrackedFile {
  const char *path;
  git_oid id;
  bool is_link; // Or a submodule.
} TrackedFile;

typedef LIST(TrackedFile) TrackedFileList;

// What git's index has below a folder with a `repository`.
bool compare_git_list_tracked(const Version *folder, Arena *arena, TrackedFileList *out,
                              Error *err);

TextList compare_git_drop_ignored(const Version *folder, TextList paths, Arena *arena);

bool compare_git_read(const Version *revision, const VersionFile *file, Arena *arena, Bytes *out,
                      Error *err);
