// archive.h: the files of a folder, a jar or a JDK's module image, behind one interface. An archive
// is used by one thread at a time and is closed with its arena.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/list.h"

typedef struct Archive Archive;

// Opens a folder, a jar, or a JDK's `lib/modules`. Errors name the file.
bool archive_open(const char *path, Arena *arena, Archive **out, Error *err);

// Appends the names of the files that end in `suffix`, sorted. Names in a module image lack their
// module, as in `java/lang/Object.class`, except for `java.base/module-info.class` and its like.
bool archive_list(Archive *archive, const char *suffix, Arena *arena, TextList *out, Error *err);

// Appends a jar's entries for folders, which end in a slash, and sorts `out`.
void archive_list_folders(Archive *archive, Arena *arena, TextList *out);

// A missing file succeeds with a NULL `out->data`.
bool archive_read(Archive *archive, const char *name, Arena *arena, Bytes *out, Error *err);
