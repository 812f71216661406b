// discovery.h: a suite's tests as its class files show them, for queries, which have no JVM to ask.
// It knows the marks of the JUnit Platform, JUnit 3 and 4 and TestNG, but not the build's filters,
// nor tests that only running code can list, such as scenarios and those that `suite()` makes up.
#pragma once

#include "select/suite/suite.h"

// The test methods in the suite's own folder of classes, as shop.CartTest#total.
TextList discovery_find_tests(const Suite *suite, Arena *arena);

// Whether a recorded test's class still has a method of its name, or may inherit one.
bool discovery_still_has(Program *program, const Winnow__Test *test, Arena *arena);
