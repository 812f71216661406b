#include "base/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Bytes bytes_of_text(const char *text) {
  return (Bytes){(const uint8_t *)text, strlen(text)};
}

Bytes bytes_copy(Arena *arena, const void *data, size_t size) {
  return (Bytes){arena_copy(arena, data, size), size};
}

Bytes bytes_random(Arena *arena, size_t size) {
  uint8_t *data = arena_alloc(arena, size, 1);
  if (getentropy(data, size) != 0)
    abort();
  return (Bytes){data, size};
}

bool bytes_equal(Bytes a, Bytes b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

// Makes room for `size` more bytes and a terminator, and returns where they go.
static char *reserve(Buffer *buffer, size_t size) {
  if (buffer->size + size >= buffer->capacity) {
    buffer->capacity = 2 * buffer->size + size + 64;
    uint8_t *larger = arena_alloc(buffer->arena, buffer->capacity, 1);
    if (buffer->size)
      memcpy(larger, buffer->data, buffer->size);
    buffer->data = larger;
  }
  return (char *)buffer->data + buffer->size;
}

void buffer_add(Buffer *buffer, const void *data, size_t size) {
  if (size)
    memcpy(reserve(buffer, size), data, size);
  buffer->size += size;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int size = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  if (size <= 0)
    return;
  va_start(arguments, format);
  (void)vsnprintf(reserve(buffer, (size_t)size), (size_t)size + 1, format, arguments);
  va_end(arguments);
  buffer->size += (size_t)size;
}

Bytes buffer_bytes(const Buffer *buffer) {
  return (Bytes){buffer->data, buffer->size};
}

char *buffer_text(Buffer *buffer) {
  *reserve(buffer, 0) = '\0';
  return (char *)buffer->data;
}
