#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

// A thread costs as much to start as a short range takes.
enum { MOST_THREADS = 8, RANGES_PER_THREAD = 4 };

typedef struct Loop {
  size_t count, grain;
  ParallelStep *step;
  void *context;
  atomic_size_t next;
} Loop;

static void *take_ranges(void *argument) {
  Loop *loop = argument;
  for (size_t first; (first = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;)
    loop->step(loop->context, first,
               loop->count - first < loop->grain ? loop->count : first + loop->grain);
  return NULL;
}

static size_t thread_count(const Loop *loop) {
  size_t wanted = loop->count / loop->grain / RANGES_PER_THREAD;
  cpu_set_t cores;
  if (wanted < 2 || sched_getaffinity(0, sizeof cores, &cores) != 0)
    return 1;
  size_t most = CPU_COUNT(&cores) < MOST_THREADS ? (size_t)CPU_COUNT(&cores) : MOST_THREADS;
  return wanted < most ? wanted : most;
}

void parallel_for(size_t count, size_t grain, ParallelStep *step, void *context) {
  Loop loop = {count, grain, step, context, 0};
  pthread_t helpers[MOST_THREADS];
  size_t started = 0, wanted = thread_count(&loop) - 1;
  while (started < wanted && pthread_create(&helpers[started], NULL, take_ranges, &loop) == 0)
    started++;
  take_ranges(&loop);
  while (started)
    pthread_join(helpers[--started], NULL);
}
