// parse_ahead.h: parsing the files that differ between two versions once, for all who will read
// them, and on several threads. A declaration that is the same in both is parsed in one.
#pragma once

#include "source/sources.h"

// From now on syntax_parse() gives the tree that is made here, which lives as long as `arena`. So
// that must be the arena of the files. One that does not parse is left as it is.
void sources_parse_ahead(SourceFileList old_files, SourceFileList new_files, Arena *arena);
