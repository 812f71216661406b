// engines.h: the JUnit Platform's engines and listeners on a suite's class path.
#pragma once

#include "select/suite/suite.h"

// Names an engine other than JUnit's own, whose tests no class file need show; or gives NULL.
const char *engines_find_foreign(const Suite *suite, Arena *arena);

// Whether code other than the launcher's own hears of tests, or filters them, even if none runs.
bool engines_have_foreign_listener(const Suite *suite, Arena *arena);
