// jar.h: the entries of a jar, read through libzip. The functions behave as those of archive.h,
// except that errors leave it to the caller to name the jar, and that names come unsorted.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/list.h"

typedef struct Jar Jar;

// `file` stays the caller's to close.
bool jar_open(int file, size_t size, Arena *arena, Jar **out, Error *err);
void jar_list(const Jar *jar, const char *suffix, Arena *arena, TextList *out);
void jar_list_folders(const Jar *jar, Arena *arena, TextList *out);
bool jar_read(Jar *jar, const char *name, Arena *arena, Bytes *out, Error *err);
