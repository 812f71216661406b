// gauge.h: the time and memory that the benchmark, its children and the daemon take.
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/list.h"

// In seconds. On a busy machine only `cpu` is steady.
typedef struct Cost {
  double wall, cpu;
} Cost;
typedef LIST(Cost) CostList;

// `daemon` is 0 for work that it has no part in.
Cost gauge_start(pid_t daemon);
Cost gauge_stop(pid_t daemon, Cost start);
Cost gauge_median(CostList costs); // Of each of the two.

// Samples the daemon's resident memory, less mapped files such as the store, on a thread.
typedef struct Sampler Sampler;
Sampler *sampler_start(pid_t daemon, Arena *arena);
uint64_t sampler_stop(Sampler *sampler); // Gives the most, in bytes.
