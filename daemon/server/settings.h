// settings.h: what the daemon's variables set.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct Limits {
  double idle_seconds, stall_seconds; // 0 is for ever.
  unsigned connections;
  uint64_t store_bytes;
} Limits;

// `idle_option` overrides its variable, unless it is NULL. Also raises the process's limit on open
// files, and allows no more connections than that leaves room for.
bool settings_read_limits(const char *idle_option, Limits *out, Error *err);
