// suites.h: which suites a store has records of.
#pragma once

#include "store/store.h"

typedef LIST(Digest) SuiteIdList;

// Of all projects.
bool store_list_suites(Store *store, Arena *arena, SuiteIdList *out, Error *err);
