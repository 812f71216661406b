// exercise.h: which recorded tests ran or used something, whichever version they ran on.
#pragma once

#include "base/bitset.h"
#include "select/compare/comparison.h"
#include "select/tested/history.h"

// A method is exercised by running it or, if it is abstract, an override; a field by reading or
// writing it, or a constant by running code whose source names it; and a class by using it.
typedef struct Subject {
  // The old names count in a snapshot that has them all, else the new ones; else all that it has.
  ElementNameList names[SIDE_COUNT];
  const char *receiver; // If not NULL, only calls on an instance of this class count.
  Bitset tests;         // Filled in.
} Subject;

typedef LIST(Subject) SubjectList;

// Numbers the tests by entering their names in `tests`.
bool exercise_find(const History *history, Comparison *comparison, SubjectList subjects,
                   Table *tests);
