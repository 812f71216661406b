// run_folder.h: the private folder by which `winnow run` and the recorders of its JVMs find each
// other. It holds the file `run`, and the file `warnings` once a recorder has met trouble.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct RunSettings {
  const char *socket;
  const char *id;
  const char *relay; // The path of this program.
  double timeout_seconds;
} RunSettings;

const char *run_folder_create(const RunSettings *settings, Arena *arena, Error *err); // Or NULL.
const char *run_folder_first_warning(const char *folder, Arena *arena); // NULL if there is none.
