// listing.h: the tests of a suite, for a question that has no JVM to find them.
#pragma once

#include "select/suite/suite.h"

typedef LIST(Winnow__Test *) TestList;

// The folders whose classes a build would search for the suite's tests; none if that is not known.
TextList listing_test_folders(const Suite *suite, Arena *arena);

// The recorded tests that the classes still have, and then those that only the classes show. Other
// threads share them, so they must not be changed.
bool listing_of_tests(const Suite *suite, Arena *arena, TestList *out, Error *err);

// An inner class's tests run once more in each subclass of its outer class, under the same names.
// Gives such a subclass in which `test` has not run, or NULL.
const char *listing_new_heir(Program *program, const Winnow__Test *test, Arena *arena);

bool listing_has_class(const Winnow__Test *test, const char *class); // Among its containers.
