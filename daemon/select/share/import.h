// import.h: a bundle into the store. Each recording is checked, and then stored whole or not at
// all.
#pragma once

#include "share.pb-c.h"
#include "store/store.h"

// Takes one bundle after another, and remembers which classes it has found sound.
typedef struct Importer Importer;
Importer *importer_new(Store *store, Arena *arena);

// Fills in the counts. A failure ends the bundle.
bool importer_take(Importer *importer, const Winnow__ShareRequest__Import *request,
                   Winnow__ShareResponse *out, Error *err);

// Imports a whole bundle, but only if all of it is sound.
bool import_bytes(Store *store, Bytes bundle, Winnow__ShareResponse *out, Error *err);
