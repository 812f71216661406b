// state.h: whether a build would still start its test JVMs as it did. Only a JVM can tell its class
// path, flags and platform, so whatever may lead to others counts.
#pragma once

#include "select/build/build.h"
#include "select/suite/project.h"

Winnow__BuildState *build_state(const Build *build, const Project *project, Arena *arena);

// Each says in one line why JVMs may now start otherwise, or returns NULL. `now` is the state of
// `build`.
const char *build_file_difference(const Winnow__BuildState *then, const Winnow__BuildState *now,
                                  Arena *arena);
const char *build_difference(const Winnow__BuildState *then, const Winnow__BuildState *now,
                             const Build *build, const Project *project, Arena *arena);

// The same for what may change although no file does, such as the version "1.+".
const char *build_unsteadiness(const Build *build, const Winnow__Launch *launch, Arena *arena);
