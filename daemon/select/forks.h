// forks.h: which classes Surefire need not hand to a test JVM, since an earlier run has shown how
// that JVM starts, and all of their tests would be skipped in it.
#pragma once

#include "select/run.h"

// Counts the tests of the idle classes as skipped in `run`. What it cannot judge is not idle.
bool forks_advise(Store *store, FileCache *files, Run *run, const Winnow__ForkRequest *request,
                  Arena *arena, Winnow__ForkAdvice *out, Error *err);
