// layout.h: where Maven and Gradle keep things, by convention.
#pragma once

#include <stdbool.h>

#include "base/list.h"

// The folders that may hold the sources of a folder or jar of classes, the likeliest first.
TextList layout_source_folders(const char *classes, const char *project_root, Arena *arena);
bool layout_is_source(const char *file);
extern const char *const LAYOUT_SOURCE_SUFFIXES[]; // They end in NULL.

// Whether Gradle built the jar from the classes beside it, wherever the build folder is.
bool layout_is_gradle_jar(const char *jar, Arena *arena);

// If the jar starts Gradle's workers, Gradle's version; else NULL. Each user home makes its own
// copy, stamped with the time.
const char *layout_gradle_version(const char *jar, Arena *arena);
