// deadline.h: limits on waiting, by a clock that is never set.
#pragma once

#include <stdbool.h>

typedef struct Deadline {
  double seconds; // How long it was when it was set.
  double end;
} Deadline;

Deadline deadline_in(double seconds);
bool deadline_passed(Deadline deadline);
int deadline_milliseconds(Deadline deadline); // Those that are left, as poll() takes them.

// Waits for poll() `events` on `file`, or for its end. False if the deadline passes first.
bool deadline_await(Deadline deadline, int file, short events);

// Sleeps for a moment between two tries. False if the deadline has passed.
bool deadline_pause(Deadline deadline);

// Reads a finite number that is not negative, such as "60" or "0.5".
bool seconds_parse(const char *text, double *out);
