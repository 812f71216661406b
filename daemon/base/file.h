// file.h: files, folders and their paths.
#pragma once

#include <dirent.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/list.h"

// docs/limits.md states these, and those of file_size_limit().
enum { FILE_SIZE_LIMIT = 256 << 20, FOLDER_DEPTH_LIMIT = 256, FOLDER_ROUTE_LIMIT = 256 };

// The most that is read into memory of a file with this name, on disk, in a jar or in git.
size_t file_size_limit(const char *name);

// The error gives the limit; the caller adds the file.
bool file_check_size(uint64_t size, size_t limit, Error *err);

// Each reads a regular file; the first, up to file_size_limit(). A terminator follows the content.
bool file_read(const char *path, Arena *arena, Bytes *out, Error *err);
bool file_read_at_most(const char *path, size_t limit, Arena *arena, Bytes *out, Error *err);

bool file_exists(const char *path); // As a regular file; links are followed.
bool folder_exists(const char *path);

// Makes the folder and its parents, open to their owner alone.
bool folder_create(const char *path, Error *err);

// Appends the names in the folder, sorted.
bool folder_list(const char *path, Arena *arena, TextList *out, Error *err);

// Appends the paths, relative to `root`, of the regular files below it that end in `suffix`, and
// sorts them. Links are followed, except in circles; `.git` is passed over. Fails if a folder
// cannot be listed, lies too deep, or is reached by too many routes; all other files are still
// appended.
bool folder_find(const char *root, const char *suffix, Arena *arena, TextList *out, Error *err);

// What a search has seen of one folder. While each has its fingerprint, a search finds the same.
typedef struct FoundFolder {
  const char *prefix; // Of its files' paths: "" or "shop/".
  uint64_t fingerprint;
} FoundFolder;
typedef LIST(FoundFolder) FoundFolderList;

// As folder_find(), and appends the folders that it has listed.
bool folder_find_with_folders(const char *root, const char *suffix, Arena *arena, TextList *out,
                              FoundFolderList *folders, Error *err);

// A hash of the names and types of the entries, and of where the links among them lead. Those can
// lead elsewhere with no change to the folder, so `has_links` tells of them.
uint64_t folder_fingerprint(DIR *folder, bool *has_links);

char *path_join(Arena *arena, const char *folder, const char *name); // An absolute `name` wins.
char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);

// Returns the rest of `path` after `folder`: "." for the folder itself, NULL if it lies outside.
const char *path_inside(const char *path, const char *folder);

// Returns the path with links resolved, or unchanged if it does not exist.
char *path_real(Arena *arena, const char *path);
