// tally.h: coverage by source file, where the daemon gives it by class.
#pragma once

#include "base/list.h"
#include "protocol.pb-c.h"

typedef struct Counter {
  uint64_t covered, missed;
} Counter;

typedef struct Counters {
  Counter instructions, lines, methods, classes;
} Counters;

typedef struct TalliedFile {
  const char *path;
  const char *package; // shop/cart
  LIST(const Winnow__LineCoverage__Class *) classes;
  LIST(Winnow__LineCoverage__Line) lines; // In order, each once.
  Counters counters;
} TalliedFile;

typedef struct Tally {
  LIST(TalliedFile) files; // By package, and then by path.
  Counters counters;
} Tally;

Tally tally_files(const Winnow__LineCoverage *coverage, Arena *arena);
Counters tally_method(const Winnow__LineCoverage__Routine *method);
Counters tally_class(const Winnow__LineCoverage__Class *class, Arena *arena);
void tally_add(Counters *sum, const Counters *part);

uint32_t tally_first_line(const Winnow__LineCoverage__Routine *method);
