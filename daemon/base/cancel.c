#include "base/cancel.h"

#include <stdint.h>
#include <time.h>

enum { PROBE_MILLISECONDS = 50 };

typedef struct Watch {
  CancelProbe *probe;
  void *context;
  int64_t next_probe;
  bool cancelled;
} Watch;

static _Thread_local Watch watch;

static int64_t coarse_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void cancel_watch(CancelProbe *probe, void *context) {
  watch = (Watch){.probe = probe, .context = context};
}

bool cancel_requested(void) {
  if (!watch.probe || watch.cancelled)
    return watch.cancelled;
  int64_t now = coarse_milliseconds();
  if (now >= watch.next_probe) {
    watch.next_probe = now + PROBE_MILLISECONDS;
    watch.cancelled = watch.probe(watch.context);
  }
  return watch.cancelled;
}

bool cancel_check(Error *err) {
  return !cancel_requested() || error_set(err, ERROR_IO, "given up, since the client has gone");
}
