// launch.h: a JVM's start, written down so that it can be told again without a JVM. Tables go
// from keys to Digests.
#pragma once

#include "select/suite/survey.h"

// Has all but the snapshot and what comes from sources.
Winnow__Launch *launch_describe(const Survey *survey, const Winnow__Jvm *jvm,
                                const Winnow__Caller *caller, Arena *arena);

// The launch as it would be now, for `caller`. Shares memory with `launch`.
Winnow__Launch *launch_update(const Winnow__Launch *launch, const Project *project,
                              const Winnow__Caller *caller, Arena *arena);

Table launch_digests(Winnow__Setting *const *settings, size_t count, Arena *arena); // As stored.
Table launch_digest_values(const Project *project, Winnow__Setting *const *settings, size_t count,
                           Arena *arena);
Winnow__Setting *launch_setting(Arena *arena, const char *key, Bytes value); // Copies.
