// data.h: Java files that are data to a project, such as the inputs of a parser's tests. Unlike its
// sources, they need not be valid.
#pragma once

#include "select/compare/comparison.h"

// Returns the paths of those that differ between the sides and cannot be read on one of them. Says
// why in the answer.
Table compare_find_bad_data(Comparison *comparison);
