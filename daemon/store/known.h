// known.h: adding news to what is known of a project. Private to this layer.
#pragma once

#include "store/store.h"

typedef LIST(ProtobufCBinaryData) MarkList; // Digests.

#define MARKS(message, field)                                                                      \
  ((MarkList){(message)->field, (message)->n_##field, (message)->n_##field})
#define TEXTS(message, field)                                                                      \
  ((TextList){(const char **)(message)->field, (message)->n_##field, (message)->n_##field})

// Each mark once, and at most `limit` of them.
MarkList known_join_marks(MarkList first, MarkList second, size_t limit, Arena *arena);

// Whether joining would add nothing. `known` may be NULL.
bool known_covers(const Winnow__KnownProject *known, const Winnow__KnownProject *news);
// Keeps the first lasting marks, and the latest commits and checkouts.
Winnow__KnownProject *known_join(const Winnow__KnownProject *known,
                                 const Winnow__KnownProject *news, Arena *arena);
