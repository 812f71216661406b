// queries.h: `select` and `why`, which judge recorded tests with no JVM at hand.
#pragma once

#include "select/ask/offers.h"
#include "select/suite/files.h"
#include "store/store.h"

bool query_select(Store *store, FileCache *files, Offers *offers,
                  const Winnow__SelectRequest *request, Arena *arena, Winnow__Selection *out,
                  Error *err);
bool query_why(Store *store, FileCache *files, const Winnow__WhyRequest *request, Arena *arena,
               Winnow__Explanation *out, Error *err);
bool query_config(Store *store, const Winnow__ConfigRequest *request, Arena *arena,
                  Winnow__Configuration *out, Error *err);
