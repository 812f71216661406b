// project.h: which project a folder belongs to, whatever path it is checked out at.
#pragma once

#include "select/config/config.h"
#include "store/store.h"

typedef struct Project {
  Digest id;
  const char *root; // The checkout: the top of the work tree, or else the folder itself. Real path.
  const Config *config;
} Project;

// The checkout that `folder` lies in, as project_open() finds it, but without the store.
const char *project_root(const char *folder, Arena *arena);

// Fails if the configuration file has a mistake.
bool project_open(Store *store, const char *folder, Arena *arena, Project *out, Error *err);

// Returns `path` relative to the checkout if it lies inside, or gets there by a link; else
// unchanged.
const char *project_relative(const Project *project, const char *path, Arena *arena);

// The digest of a setting's value, with the checkout's path taken out.
Digest project_digest_value(const Project *project, Bytes value);
