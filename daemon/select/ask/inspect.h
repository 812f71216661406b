// inspect.h: whether the decisions on a class's tests cover all that a framework could find in it.
// Discovery says what is a test; this says what is surely none, and so errs the other way.
#pragma once

#include "select/ask/judge.h"

typedef struct Inspector Inspector;

typedef struct Inspection {
  bool is_opaque;    // It may have tests that no decision names.
  bool is_container; // It may run other classes, as a suite does.
  bool is_busy;      // One of its tests must run, or one of an inner class that it has or inherits.
  bool has_tests;
  bool has_runner; // JUnit 4 may name its tests as in total[0].
  bool has_testng;
} Inspection;

// `tests` is from inspect_tests_by_holder.
Inspector *inspector_new(const Ruling *ruling, Table tests, Arena *arena);
Inspection inspect_class(Inspector *inspector, const char *name); // shop/CartTest

char *inspect_class_of(const char *test, Arena *arena); // From shop.CartTest#total.

// The classes whose search may give the test: its own and its containers.
TextList inspect_holders(const Winnow__Test *test, Arena *arena);

// From each such class to an IdList of its tests in the ruling.
Table inspect_tests_by_holder(const Ruling *ruling, Arena *arena);
