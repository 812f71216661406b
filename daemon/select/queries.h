// queries.h: `select`, which judges recorded tests with no JVM at hand, and `config`.
#pragma once

#include "select/ask/offers.h"
#include "select/suite/files.h"
#include "store/store.h"

bool query_select(Store *store, FileCache *files, Offers *offers,
                  const Winnow__SelectRequest *request, Arena *arena, Winnow__Selection *out,
                  Error *err);
bool query_config(Store *store, const Winnow__ConfigRequest *request, Arena *arena,
                  Winnow__Configuration *out, Error *err);
