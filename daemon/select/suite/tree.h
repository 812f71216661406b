// tree.h: the files below a folder, as they are now. Every file is looked at every time; what is
// remembered spares listing the folders that have not changed, and reading the files.
#pragma once

#include "base/list.h"
#include "select/suite/files.h"

typedef struct Tree {
  const char *root;
  TextList paths; // Relative and sorted, as from folder_find().
  const FileState *states;
  const bool *is_read; // False for a file that could not be. file_cache_state() tells why.
  uint64_t shape;      // A hash of the root, the paths, and which were read.
} Tree;

// Takes the files that end in one of `suffixes`, which end in NULL. Fails as folder_find() does.
bool tree_scan(FileCache *files, const char *root, const char *const *suffixes, Arena *arena,
               Tree *out, Error *err);

// The same for their paths alone. No file is looked at.
bool tree_list(FileCache *files, const char *root, const char *const *suffixes, Arena *arena,
               TextList *out, Error *err);
