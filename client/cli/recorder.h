// recorder.h: the recorder's files, which lie in ../share/winnow from this program.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct Recorder {
  const char *program; // The real path of `winnow`.
  const char *folder, *agent;
} Recorder;

// Fails if a JVM could not load it.
bool recorder_find(Arena *arena, Recorder *out, Error *err);
