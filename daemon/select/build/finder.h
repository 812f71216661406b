// finder.h: the search for build files. Private to this folder.
#pragma once

#include "select/build/build.h"

// Given its root and caller, finds its files, poms and modules.
void finder_fill(Build *build, Arena *arena);
