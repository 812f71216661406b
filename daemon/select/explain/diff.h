// diff.h: two versions of a source, line by line.
#pragma once

#include "base/list.h"
#include "protocol.pb-c.h"

typedef LIST(Winnow__Report__DiffLine *) Diff;

// Has every line of both, in order.
Diff diff_lines(TextList old, TextList new, Arena *arena);
