// differences.h: the files for which the changes between classes do not answer: resources, build
// files, sources that were not compiled, and whatever still names a class that is gone.
#pragma once

#include "select/verify/by_name.h"

// Adds them to `out`, in the comparison's answer arena. Those that a pattern in `ignored` matches
// pass, and so does documentation.
bool differences_find(const Comparison *comparison, const ByName *by_name, TextList ignored,
                      Winnow__Verification *out);
