// modules.h: what `import module` brings in.
#pragma once

#include "base/list.h"

// The packages, with slashes, that a module of Java SE exports. Any other module is taken to export
// the package of its own name.
TextList module_packages(const char *module, Arena *arena);
