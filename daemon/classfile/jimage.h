// jimage.h: the resources of a JDK's `lib/modules`. The functions behave as those of archive.h,
// except that errors leave it to the caller to name the image, and that names come unsorted.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/list.h"

typedef struct Jimage Jimage;

bool jimage_has_magic(int file);

// `file` stays the caller's to close.
bool jimage_open(int file, size_t size, Arena *arena, Jimage **out, Error *err);
bool jimage_list(const Jimage *image, const char *suffix, Arena *arena, TextList *out, Error *err);
bool jimage_read(const Jimage *image, const char *name, Arena *arena, Bytes *out, Error *err);
