// temporary.h: private folders under TMPDIR.
#pragma once

#include "base/arena.h"
#include "base/error.h"

const char *temporary_create(const char *purpose, Arena *arena, Error *err); // Or NULL.
void temporary_remove(const char *folder);                                   // With all in it.

// Sees to it that the folder is removed however this process ends, or at temporary_release(). Only
// one folder is guarded at a time.
bool temporary_guard(const char *folder, Error *err);
void temporary_release(void);
