// share.h: one connection's exports, imports and plans; see proto/share.proto.
#pragma once

#include "share.pb-c.h"
#include "store/store.h"

typedef struct Sharing Sharing;
Sharing *sharing_new(Store *store, Arena *arena); // Freed with the arena.

bool sharing_answer(Sharing *sharing, const Winnow__ShareRequest *request, Arena *arena,
                    Winnow__ShareResponse *out, Error *err);
