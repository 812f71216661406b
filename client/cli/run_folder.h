// run_folder.h: the private folder by which `winnow run` and the recorders of its JVMs find each
// other. docs/protocol.md lists its files.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct RunSettings {
  const char *socket;
  const char *id;
  const char *relay; // The path of this program.
  double timeout_seconds;
} RunSettings;

const char *run_folder_create(const RunSettings *settings, Arena *arena, Error *err);  // Or NULL.
const char *run_folder_first_line(const char *folder, const char *file, Arena *arena); // Or NULL.
