// packaging.h: a module's code comes as a folder, or as a jar in its target folder or in the local
// repository. A jar's entries are inputs, as a folder's files are, and a record holds from one form
// to another unless the test could tell them apart; see docs/formats.md.
#pragma once

#include "select/suite/suite.h"

// Marks a fact about a file, whose name is relative already, if it lies in a module's folder or
// jar. For an entry of a jar it also gives the value.
void packaging_complete(const Suite *suite, Winnow__Fact *fact, Arena *arena);

// If the fact's module now comes in a form that the test could tell from the old one, says so.
const char *packaging_difference(const Suite *suite, const Winnow__Fact *fact, Arena *arena);

// Today's value of a fact about an entry of a jar; NULL data for any other fact.
Bytes packaging_value(const Suite *suite, const Winnow__Fact *fact, Arena *arena);
