#include "floors.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/parallel.h"
#include "fail.h"

enum { LARGEST_FILE = 64 << 10 };

Cost floor_stat(TextList paths) {
  Cost start = gauge_start(0);
  struct stat info;
  LIST_EACH (path, paths)
    fail_with_errno_unless(stat(*path, &info) == 0, "find", *path);
  return gauge_stop(0, start);
}

static Bytes read_whole(const char *path, uint8_t content[LARGEST_FILE]) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t size = file < 0 ? -1 : read(file, content, LARGEST_FILE);
  fail_with_errno_unless(size > 0 && size < LARGEST_FILE && close(file) == 0, "read", path);
  return (Bytes){content, (size_t)size};
}

Cost floor_read(TextList paths) {
  Cost start = gauge_start(0);
  uint8_t content[LARGEST_FILE];
  LIST_EACH (path, paths)
    read_whole(*path, content);
  return gauge_stop(0, start);
}

static void hash_some(void *context, size_t first, size_t end) {
  const TextList *paths = context;
  uint8_t content[LARGEST_FILE];
  for (size_t i = first; i < end; i++)
    digest_of(read_whole(paths->items[i], content));
}

Cost floor_read_and_hash(TextList paths) {
  Cost start = gauge_start(0);
  parallel_for(paths.count, 64, hash_some, &paths);
  return gauge_stop(0, start);
}
