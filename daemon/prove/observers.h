// observers.h: with no record to tell what reflection saw, the signs in the code itself that
// something goes by a declaration or a name.
#pragma once

#include "change/change.h"
#include "prove/mapping.h"

// Why annotations, serialisation or reflection may tell the versions apart; or NULL.
const char *observers_objection(const Mapping *mapping, const Change *change, Arena *arena);
