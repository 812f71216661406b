// plan.h: which objects a bucket lacks, and which of its objects the store does.
#pragma once

#include "select/share/export.h"

// Fills `out` with each object's name and its ItemList. An object comes after those that it needs,
// so a push may stop anywhere.
bool plan_push(Store *store, const Stock *stock, TextList listing, Arena *arena, Table *out,
               Error *err);

// Gives the objects for one step of a pull, less those that `expiry` would remove at once. Each
// step needs the objects of the one before to have been imported.
bool plan_pull(Store *store, Winnow__ShareRequest__Plan__Step step, TextList listing, Expiry expiry,
               Arena *arena, TextList *out, Error *err);
