// parallel.h: a loop that is shared among the cores.
#pragma once

#include <stddef.h>

typedef void ParallelStep(void *context, size_t first, size_t end);

// Calls `step` for ranges of at most `grain` numbers that together are those below `count`, in any
// order and on any threads, and returns when all are done. Few ranges get no other thread. A step
// must not count on hearing of a cancellation.
void parallel_for(size_t count, size_t grain, ParallelStep *step, void *context);
