// job.h: running a command unattended, so that nothing of it outlives its turn or this process.
#pragma once

#include "base/error.h"

typedef struct Job {
  const char *const *command;
  const char *folder;
  const char *log;      // Its output is appended.
  double limit_seconds; // 0 for none.
} Job;

typedef struct JobEnd {
  int status; // As a shell has it.
  bool timed_out;
  double seconds;
} JobEnd;

// Fails if no process can be made, or if a signal asks this process to end.
bool job_run(const Job *job, JobEnd *out, Error *err);

// The status with which a shell would report that signal, or 0 if there has been none.
int job_interruption(void);
