// worker.h: runs one job at a time off the event loop. Each job has a thread of its own, since in a
// pool of any fixed size, libuv's included, enough slow jobs would hold up all the others.
#pragma once

#include <uv.h>

#include "base/error.h"

typedef void WorkerStep(void *owner);

typedef struct Worker {
  uv_async_t finished;
  uv_thread_t thread;
  void *owner;
  WorkerStep *job, *then;
} Worker;

void worker_init(Worker *worker, uv_loop_t *loop, void *owner);

// Calls `job` on a new thread, and afterwards `then` on the loop.
bool worker_start(Worker *worker, WorkerStep *job, WorkerStep *then, Error *err);

// Calls `then` once the worker's memory may be freed. No job may be running.
void worker_close(Worker *worker, WorkerStep *then);
