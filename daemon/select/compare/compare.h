// compare.h: the `changes` query, between folders, jars and git revisions.
#pragma once

#include "change/change.h"
#include "protocol.pb-c.h"

bool compare_versions(const Winnow__ChangesRequest *request, Arena *arena, Winnow__ChangeList **out,
                      Error *err);

// The change as the protocol has it, without its dependences. Texts are copied.
Winnow__Change *compare_describe(const Change *change, Arena *arena);
