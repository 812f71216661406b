// cursor.h: bounds-checked reading of a class file. The first fault is kept and every later read
// gives zero or nothing, so a caller need only check in its loops and at the end.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct Cursor {
  Bytes rest;
  const char *subject; // What is being read, for messages: "class file", "Code".
  struct ConstantPool *pool;
  Error *fault; // Shared with the cursors made from this one. Its kind is zero until a fault.
} Cursor;

static inline bool cursor_ok(const Cursor *in) {
  return !in->fault->kind;
}

// Records a fault, unless there is one already.
void cursor_fail(Cursor *in, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Returns a cursor on other bytes of the same class.
Cursor cursor_on(const Cursor *in, Bytes bytes, const char *subject);

Bytes cursor_bytes(Cursor *in, size_t size);

static inline uint32_t cursor_big_endian(Cursor *in, size_t size) {
  if (size > in->rest.size || !cursor_ok(in)) {
    cursor_bytes(in, size); // For the fault.
    return 0;
  }
  uint32_t value = 0;
  for (size_t i = 0; i < size; i++)
    value = value << 8 | in->rest.data[i];
  in->rest = (Bytes){in->rest.data + size, in->rest.size - size};
  return value;
}

static inline uint32_t cursor_u1(Cursor *in) {
  return cursor_big_endian(in, 1);
}

static inline uint32_t cursor_u2(Cursor *in) {
  return cursor_big_endian(in, 2);
}

static inline uint32_t cursor_u4(Cursor *in) {
  return cursor_big_endian(in, 4);
}

// Fails if anything is left.
void cursor_end(Cursor *in);
