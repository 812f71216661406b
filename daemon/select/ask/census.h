// census.h: what of one suite may be left out by name, whichever tool does it.
#pragma once

#include "select/ask/judge.h"

// A top-level class with all classes whose names begin with its own and a `$`. Build tools tell
// them apart badly, so they are left out together.
typedef struct Family {
  const char *name; // shop/CartTest
  TextList classes;
  bool is_idle; // Nothing in it need run, and nothing else can be found in it.
  bool has_tests;
  bool has_runner;     // JUnit 4 may name its tests as in total[0].
  TextList idle_tests; // Those that may be left out alone: shop.CartTest$Large#shipsFree.
} Family;

typedef struct Census {
  const Ruling *ruling;
  Table families;   // By name.
  Table members;    // From a class to the IdList of the tests that it has or holds.
  bool is_idle;     // No JVM need start.
  bool is_whole;    // It is left out whole or not at all.
  const char *note; // Why less may be left out than the decisions skip, or NULL.
} Census;

Census census_take(const Ruling *ruling, Arena *arena);

// The name of the family of a class or test, in either spelling.
const char *census_family_of(const char *name, Arena *arena);
