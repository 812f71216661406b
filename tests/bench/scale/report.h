// report.h: takes the measurements in order, and prints each beside its floor and its target.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Settings {
  const char *folder, *programs;
  uint32_t classes;
  unsigned rounds, snapshots;
  bool tenfold; // Also measures a project of ten times the classes, against the first.
} Settings;

void report_all(const Settings *settings);
