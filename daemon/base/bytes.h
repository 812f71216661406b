// bytes.h: views of bytes, and a buffer that grows in an arena.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct Bytes {
  const uint8_t *data;
  size_t size;
} Bytes;

Bytes bytes_of_text(const char *text);
Bytes bytes_copy(Arena *arena, const void *data, size_t size);
Bytes bytes_random(Arena *arena, size_t size); // At most 256.
bool bytes_equal(Bytes a, Bytes b);

// Start one as `(Buffer){.arena = arena}`.
typedef struct Buffer {
  Arena *arena;
  uint8_t *data;
  size_t size, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *data, size_t size);
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
Bytes buffer_bytes(const Buffer *buffer);
char *buffer_text(Buffer *buffer); // Terminated, and valid until the next addition.
