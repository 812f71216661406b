// forks.h: which classes Surefire need not hand to a test JVM, since earlier JVMs that started in
// the same way have shown what is in them, and all of that would be skipped.
#pragma once

#include "select/run.h"

// Counts the tests of the idle classes as skipped in `run`. What it cannot judge is not idle.
bool forks_advise(Store *store, FileCache *files, Run *run, const Winnow__ForkRequest *request,
                  Arena *arena, Winnow__ForkAdvice *out, Error *err);

// Keeps what the JVMs found in their classes, unless that is in doubt.
void forks_end(Store *store, FileCache *files, Run *run, const Winnow__ForksEnded *request,
               Arena *arena);
