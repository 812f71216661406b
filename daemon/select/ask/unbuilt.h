// unbuilt.h: edits that the next build would bring to the class path, and that no class is older
// than: resources, and deleted sources.
#pragma once

#include "select/suite/suite.h"

// Names the first such edit since `since_micros`, when the snapshot was `earlier`; or gives NULL.
const char *unbuilt_find(const Suite *suite, const Winnow__Snapshot *earlier, int64_t since_micros,
                         Arena *arena);
