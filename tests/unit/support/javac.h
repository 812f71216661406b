// javac.h: real class files for tests, made by the javac on PATH.
#pragma once

#include "support/scratch.h"

// Compiles every .java file below `sources` into `classes`, both relative to the scratch folder,
// and returns the full path of `classes`. The shell reads `flags`. Fails the test if javac fails.
const char *scratch_javac(Scratch *scratch, const char *sources, const char *classes,
                          const char *flags);
