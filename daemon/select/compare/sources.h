// sources.h: a version's Java files, less those that a build generated.
#pragma once

#include "select/compare/version.h"
#include "source/sources.h"

// Lets the second version use what was read for the first. Start it zeroed.
typedef struct SourceCache {
  Table by_content, by_blob;
} SourceCache;

bool compare_load_sources(const Version *version, SourceCache *cache, Arena *arena,
                          SourceFileList *out, Error *err);
