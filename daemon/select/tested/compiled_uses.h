// compiled_uses.h: the receivers that the compiler found in a test's old class files. They tell
// what generics, lambdas and third-party code hide from a reader of source.
#pragma once

#include "select/compare/comparison.h"
#include "select/tested/history.h"

// Start one with its first four members.
typedef struct CompiledUses {
  const Comparison *comparison;
  const History *history;
  const SourceFile *files[SIDE_COUNT]; // The old one may be NULL.
  Arena *arena;
  bool is_read;
  Table owners; // `LINE NAME` to the class that references there name, or to NULL for several.
} CompiledUses;

// The class through which the old code referred to a member `name`, on the line that the new file
// has at `at`; or NULL.
const char *compiled_uses_owner(CompiledUses *uses, const char *name, const char *at);
