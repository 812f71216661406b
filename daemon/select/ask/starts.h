// starts.h: the ways in which a checkout's test JVMs were last started, and the tests that each
// found. They are what a question with no JVM goes by.
#pragma once

#include "select/build/state.h"
#include "select/suite/files.h"

typedef LIST(Winnow__Start *) StartList;

// Has no time and no tests yet. `launch` is what became of `jvm`, and is copied.
Winnow__Start *start_describe(const Winnow__Launch *launch, const Winnow__Jvm *jvm, Arena *arena);

// Puts the starts of a run that began in `build` before those in the report that they do not
// replace. Their tests may recur.
void starts_add(Winnow__RunReport *report, StartList fresh, Winnow__BuildState *build,
                Arena *arena);

// The checkout's report with only its starts and builds, or NULL. Other threads share it.
bool starts_load(Store *store, FileCache *files, const char *checkout, Arena *holder,
                 const Winnow__RunReport **out, Error *err);

// Each accepts a NULL report.
StartList starts_of_suite(const Winnow__RunReport *report, const char *suite, Arena *arena);

// Says why the suite's JVM may no longer start as `start` did, or returns NULL. `now` is the state
// of `build`. `start` may be NULL, or none of the report's.
const char *starts_obstacle(const Winnow__RunReport *report, const Winnow__Start *start,
                            const Build *build, const Winnow__BuildState *now,
                            const Project *project, Arena *arena);
