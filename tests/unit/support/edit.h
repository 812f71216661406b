// edit.h: two versions of a small Java program in one text.
#pragma once

#include "support/scratch.h"

// In `source`, `old`new` between backticks is the edit. A line "// sub/NAME.java" starts another
// file; the first is A.java. PKG stands for `package`. Writes version 0 or 1 below `folder`.
void edit_write(Scratch *scratch, const char *source, unsigned version, const char *folder,
                const char *package);
