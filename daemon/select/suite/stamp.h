// stamp.h: what the file system says of a file or folder. No write leaves all of it alone, since
// the time of the last change cannot be set.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

// No file has the zeroed one.
typedef struct Stamp {
  uint64_t device, inode;
  int64_t size, modified_seconds, modified_nanos, changed_seconds, changed_nanos;
} Stamp;

Stamp stamp_of(const struct stat *info);
bool stamp_equal(const Stamp *a, const Stamp *b);

// Whether a write after `now_micros` is sure to give the file another stamp.
bool stamp_has_settled(const Stamp *stamp, int64_t now_micros);
