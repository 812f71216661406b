// kinds.h: what a file is for, going by its path, and when two versions of it are the same.
#pragma once

#include "source/sources.h"

bool kind_is_resource(const char *path); // In a project, before a build copies it.
bool kind_is_build_file(const char *path);
bool kind_is_documentation(const char *path); // For people and git; never a resource.

// Leaves aside when and where a jar was packed. The data of a missing file is NULL.
bool kind_same_content(const char *path, Bytes old, Bytes new, Arena *scratch);

// Whether two Java files, of which one may be NULL, differ only in what compiles to nothing.
bool kind_same_code(const SourceFile *old, const SourceFile *new, Arena *scratch);
