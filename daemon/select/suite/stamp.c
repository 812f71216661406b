#include "select/suite/stamp.h"

#include <string.h>

// File times advance in ticks: the kernel's, or up to two seconds on a coarse file system.
enum { SETTLING_MICROS = 50 * 1000, COARSE_SETTLING_MICROS = 3 * 1000 * 1000 };

Stamp stamp_of(const struct stat *info) {
  return (Stamp){info->st_dev,         info->st_ino,          info->st_size,
                 info->st_mtim.tv_sec, info->st_mtim.tv_nsec, info->st_ctim.tv_sec,
                 info->st_ctim.tv_nsec};
}

bool stamp_equal(const Stamp *a, const Stamp *b) {
  return memcmp(a, b, sizeof *a) == 0;
}

bool stamp_has_settled(const Stamp *stamp, int64_t now_micros) {
  int64_t limit = now_micros - (stamp->changed_nanos ? SETTLING_MICROS : COARSE_SETTLING_MICROS);
  int64_t seconds = limit / 1000000, nanos = limit % 1000000 * 1000;
  return stamp->changed_seconds < seconds ||
         (stamp->changed_seconds == seconds && stamp->changed_nanos < nanos);
}
