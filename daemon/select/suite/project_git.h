// project_git.h: what git says about a folder. Nothing here fails: what cannot be read is left out.
#pragma once

#include <stdbool.h>

#include "base/list.h"

struct git_repository;

void project_git_start(void); // Readies libgit2 for a use that opens no repository.

// The repository that `folder` lies in, whoever owns it; or NULL. It is closed with the arena.
struct git_repository *project_git_open(const char *folder, Arena *arena);
const char *project_git_work_tree(struct git_repository *repository, Arena *arena); // Or NULL.
bool project_git_is_shallow(struct git_repository *repository);

// Both follow first parents from HEAD. The second walks the whole history, and may give NULL.
TextList project_git_recent_commits(struct git_repository *repository, Arena *arena);
const char *project_git_root_commit(struct git_repository *repository, Arena *arena);

// Where the repository came from: `host/path` for a server, and an absolute path for a folder.
TextList project_git_origins(struct git_repository *repository, Arena *arena);
