// framework.h: the changes that a test framework can see in a test's class, its supertypes, the
// classes around it and their annotation types. Adding, deleting or annotating a test reaches that
// test alone; any other such change reaches the whole class. TestNG's listeners, factories and
// configuration of suites and groups reach every test, whichever class they are in.
#pragma once

#include "select/rules/impact.h"

const Cause *framework_sees_change(const Impact *impact, const Winnow__Test *test, Arena *arena);

// The tests for which that may give a cause, told without reading their classes. It outlasts the
// impact.
typedef struct FrameworkReach {
  bool is_total;
  Table classes; // A set. It reaches the tests in them, and in the classes inside them.
} FrameworkReach;

FrameworkReach framework_reach(const Impact *impact, Arena *arena);
bool framework_reaches(const FrameworkReach *reach, const Winnow__Test *test);
