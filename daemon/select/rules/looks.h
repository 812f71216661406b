// looks.h: which changes reflection could see. A look holds for its whole JVM, since libraries
// cache what they see, and a change to what it saw reaches every test that uses the class.
#pragma once

#include "graph/reader.h"
#include "select/rules/impact.h"

// Returns a table from the names of such classes to a Cause.
Table looks_find_changed(const Impact *impact, Reader *recording, Arena *arena);

// A LOOK that is in a span is a scan's reading of a class file. Returns why a test with such a fact
// must run, or NULL, as it is for any whose name is not among impact_heirs().
const Cause *looks_on_scan(const Impact *impact, const Winnow__Fact *fact, Arena *arena);
