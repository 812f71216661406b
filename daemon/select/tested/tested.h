// tested.h: `changes --tests`: the tests that exercise each refactoring, and those that it breaks.
#pragma once

#include "store/store.h"

// Answers as compare_versions() does, and reports on tests too. Where a side is not built but tests
// have run on it, the classes of those runs are compared.
bool tested_versions(Store *store, const Winnow__ChangesRequest *request, Arena *arena,
                     Winnow__ChangeList **out, Error *err);
