#include "server/wire/deadline.h"

#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <time.h>

enum { PAUSE_MILLISECONDS = 5 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

Deadline deadline_in(double seconds) {
  return (Deadline){seconds, now() + seconds};
}

bool deadline_passed(Deadline deadline) {
  return now() >= deadline.end;
}

int deadline_milliseconds(Deadline deadline) {
  double left = (deadline.end - now()) * 1000;
  if (left <= 0)
    return 0;
  return left < INT_MAX - 1 ? (int)left + 1 : INT_MAX;
}

bool deadline_await(Deadline deadline, int file, short events) {
  struct pollfd watched = {.fd = file, .events = events};
  while (poll(&watched, 1, deadline_milliseconds(deadline)) <= 0)
    if (deadline_passed(deadline))
      return false;
  return true;
}

bool deadline_pause(Deadline deadline) {
  if (deadline_passed(deadline))
    return false;
  poll(NULL, 0, PAUSE_MILLISECONDS);
  return true;
}

bool seconds_parse(const char *text, double *out) {
  char *end;
  double seconds = strtod(text, &end);
  if (end == text || *end || !isfinite(seconds) || seconds < 0)
    return false;
  *out = seconds;
  return true;
}
