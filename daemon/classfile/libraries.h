// libraries.h: the classes of a JDK and of third-party jars, read on demand.
#pragma once

#include "model/program.h"

// Lets `program` find classes in the JDK at `java_home` (8 or later; may be NULL), then in `jars`.
// What cannot be opened or read is not found, and callers treat a missing class with caution.
void libraries_attach(Program *program, const char *java_home, TextList jars);

// Returns JAVA_HOME, or else the home of the `java` on PATH; NULL if there is neither.
const char *libraries_default_java_home(Arena *arena);
