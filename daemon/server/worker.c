#include "server/worker.h"

enum { STACK_SIZE = 8 << 20 };

static void on_finished(uv_async_t *handle) {
  Worker *worker = handle->data;
  uv_thread_join(&worker->thread);
  worker->then(worker->owner);
}

void worker_init(Worker *worker, uv_loop_t *loop, void *owner) {
  uv_async_init(loop, &worker->finished, on_finished);
  worker->finished.data = worker;
  worker->owner = owner;
}

static void run_job(void *argument) {
  Worker *worker = argument;
  worker->job(worker->owner);
  uv_async_send(&worker->finished);
}

bool worker_start(Worker *worker, WorkerStep *job, WorkerStep *then, Error *err) {
  worker->job = job;
  worker->then = then;
  uv_thread_options_t options = {.flags = UV_THREAD_HAS_STACK_SIZE, .stack_size = STACK_SIZE};
  int status = uv_thread_create_ex(&worker->thread, &options, run_job, worker);
  return status == 0 || error_set(err, ERROR_IO, "cannot start a thread: %s", uv_strerror(status));
}

static void on_closed(uv_handle_t *handle) {
  Worker *worker = handle->data;
  worker->then(worker->owner);
}

void worker_close(Worker *worker, WorkerStep *then) {
  worker->then = then;
  uv_close((uv_handle_t *)&worker->finished, on_closed);
}
