// origin.h: which of a class path's jars the project builds itself. A wrong guess costs time only.
#pragma once

#include "select/suite/project.h"

// The folder of classes that the jar was packed from, or the jar itself where there is no single
// one. NULL for a library.
const char *origin_of_jar(const Project *project, const char *jar, Arena *arena);
