// doctor.h: what `winnow doctor` finds out about a checkout. It starts no program, and writes
// neither to the checkout nor to the store.
#pragma once

#include "base/arena.h"
#include "protocol.pb-c.h"

// The store's folder need not exist.
Winnow__Examination *doctor_examine(const Winnow__Caller *caller, const char *store_folder,
                                    Arena *arena);
