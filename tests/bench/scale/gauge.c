#include "gauge.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "fail.h"

enum { SAMPLE_MICROS = 5000 };

struct Sampler {
  const char *path;
  pthread_t thread;
  atomic_bool is_stopped;
  uint64_t most;
};

static double seconds_on(clockid_t clock) {
  struct timespec now;
  fail_with_errno_unless(clock_gettime(clock, &now) == 0, "read", "a clock");
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds_of_children(void) {
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

Cost gauge_start(pid_t daemon) {
  clockid_t clock = 0;
  if (daemon && clock_getcpuclockid(daemon, &clock) != 0)
    fail("the daemon has gone");
  double own = seconds_on(CLOCK_PROCESS_CPUTIME_ID) + seconds_of_children();
  return (Cost){seconds_on(CLOCK_MONOTONIC), own + (daemon ? seconds_on(clock) : 0)};
}

Cost gauge_stop(pid_t daemon, Cost start) {
  Cost now = gauge_start(daemon);
  return (Cost){now.wall - start.wall, now.cpu - start.cpu};
}

static int compare_seconds(const void *a, const void *b) {
  double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

Cost gauge_median(CostList costs) {
  Arena *arena = arena_new();
  double *walls = ARENA_ARRAY(arena, double, costs.count);
  double *cpus = ARENA_ARRAY(arena, double, costs.count);
  for (size_t i = 0; i < costs.count; i++) {
    walls[i] = costs.items[i].wall;
    cpus[i] = costs.items[i].cpu;
  }
  qsort(walls, costs.count, sizeof(double), compare_seconds);
  qsort(cpus, costs.count, sizeof(double), compare_seconds);
  Cost median = {walls[costs.count / 2], cpus[costs.count / 2]};
  arena_free(arena);
  return median;
}

// The second and third numbers of statm are the resident pages, and those of them that are files'.
static uint64_t anonymous_bytes(const char *path) {
  char line[256] = "", *rest;
  FILE *file = fopen(path, "r");
  fail_with_errno_unless(file && fgets(line, sizeof line, file) && fclose(file) == 0, "read", path);
  uint64_t resident = strtoull(line + strcspn(line, " "), &rest, 10);
  return (resident - strtoull(rest, NULL, 10)) * (uint64_t)getpagesize();
}

static void *sample(void *context) {
  Sampler *sampler = context;
  do {
    uint64_t bytes = anonymous_bytes(sampler->path);
    sampler->most = bytes > sampler->most ? bytes : sampler->most;
    usleep(SAMPLE_MICROS);
  } while (!sampler->is_stopped);
  return NULL;
}

Sampler *sampler_start(pid_t daemon, Arena *arena) {
  Sampler *sampler = ARENA_NEW(arena, Sampler);
  sampler->path = text_format(arena, "/proc/%d/statm", daemon);
  if (pthread_create(&sampler->thread, NULL, sample, sampler) != 0)
    fail("cannot start a thread");
  return sampler;
}

uint64_t sampler_stop(Sampler *sampler) {
  sampler->is_stopped = true;
  pthread_join(sampler->thread, NULL);
  return sampler->most;
}
