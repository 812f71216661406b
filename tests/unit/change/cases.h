// cases.h: small programs in two versions, compiled by javac and compared.
#pragma once

#include "change/change.h"
#include "support/scratch.h"

// `source` is as support/edit.h takes it. Classes named Lib* are in a library, and those named
// Missing* are nowhere.
//
// `expected` has a line for each change, in any order: see changes_as_text().
typedef struct Case {
  const char *name, *source, *expected;
} Case;

typedef struct Cases {
  const Case *items;
  size_t count;
  const char *flags[2]; // For javac, old and new.
  bool dependences;     // Whether `expected` lists these instead.
} Cases;

// Runs each case as a test of its own, and returns the number that failed.
int cases_run(const char *title, Cases cases);

// Makes a program of the class files in and below `package`, to be read on demand.
Program *cases_load(const char *classes, const char *package, Arena *arena);

// "KIND subject", and then as they apply ": detail", " from OLD LANDING", " [lines]" and
// " (preserving: cause)". Sorted.
char *changes_as_text(const ChangeSet *set, Arena *arena);

// "KIND subject needs KIND subject". Sorted.
char *dependences_as_text(const ChangeSet *set, Arena *arena);

void assert_same_lines(const char *actual, const char *expected, Arena *arena);
