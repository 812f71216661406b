// packer.h: small jars and module images, written byte by byte so that tests can make them wrong.
#pragma once

#include "base/bytes.h"

typedef struct PackedFile {
  const char *name;
  Bytes content;
  uint32_t claimed_size; // Zero for the true one.
  bool deflated;
} PackedFile;

Bytes pack_jar(Arena *arena, const PackedFile *files, size_t count);

// A module image that holds `/shop/a/B.class`, compressed by `method` unless that is NULL.
Bytes pack_image(Arena *arena, Bytes content, const char *method);
