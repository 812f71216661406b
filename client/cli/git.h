// git.h: the user's repository, through the `git` on PATH. Nothing here writes to it.
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef struct Revision {
  const char *name; // As it was typed.
  const char *commit;
} Revision;

typedef struct Repository {
  const char *objects, *shallow; // Absolute paths; the second need not exist.
  const char *name;              // Of its work tree's folder.
  const char *prefix;            // Where in that the user is: "" or "core/".
} Repository;

// That of the current folder.
bool git_find_repository(Arena *arena, Repository *out, Error *err);

// `arguments` are OLD and NEW, or `OLD..NEW` or `OLD...NEW` and NULL.
bool git_find_revisions(char *const arguments[2], Arena *arena, Revision out[2], Error *err);

typedef struct Commit {
  const char *id, *message;
  bool has_parent; // The oldest commits of a shallow clone have none.
} Commit;

typedef LIST(Commit) Commits;

// Those that NEW has and OLD has not, the latest first.
bool git_list_commits(const Revision revisions[2], Arena *arena, Commits *out, Error *err);

// The same along first parents alone, and only those that change one of `paths`, if any are given.
bool git_list_first_parents(const Revision revisions[2], TextList paths, Arena *arena, Commits *out,
                            Error *err);

// The commit itself, without its history. `name` is any name of it.
bool git_read_commit(const char *name, Arena *arena, Commit *out, Error *err);

const char *git_subject(const Commit *commit, Arena *arena);

// From now on, no git that this process starts is led to the user's repository by a variable, as
// those of a hook would.
bool git_forget_repository(Arena *arena, Error *err);

// Makes `folder` a repository of its own, which borrows the objects and has the commit checked out.
// If it is one already, only the tracked files that differ are written.
bool git_check_out(const Repository *repository, const Revision *revision, const char *folder,
                   Arena *arena, Error *err);

bool git_set_origin(const char *folder, const char *url, Arena *arena, Error *err);
