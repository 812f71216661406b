// broken.h: the tests that no longer compile because they still use an old name or signature. It
// reads sources, since a broken build has no classes, and says nothing where it cannot be sure.
#pragma once

#include "select/compare/comparison.h"
#include "select/tested/history.h"

// The comparison has run, and both its sides have sources.
void broken_find(Comparison *comparison, const History *history, Winnow__TestReport *report);
