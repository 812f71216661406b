// outline.h: hashes by which a class is known to hold the tests that it held before.
#pragma once

#include "select/suite/suite.h"

// Of all that a search for the tests of shop/CartTest may read: the environment, and the
// declarations of the class, its supertypes, inner and outer classes and annotations, and theirs.
uint64_t outline_of_class(const Suite *suite, const char *name);

// Of how a framework described a test. Those of a class are added up.
uint64_t outline_of_test(const Winnow__Test *test);
