#include "classfile/cursor.h"

#include <stdarg.h>
#include <stdio.h>

void cursor_fail(Cursor *in, const char *format, ...) {
  if (!cursor_ok(in))
    return;
  va_list arguments;
  va_start(arguments, format);
  in->fault->kind = ERROR_BAD_INPUT;
  (void)vsnprintf(in->fault->message, sizeof in->fault->message, format, arguments);
  va_end(arguments);
}

Cursor cursor_on(const Cursor *in, Bytes bytes, const char *subject) {
  return (Cursor){bytes, subject, in->pool, in->fault};
}

Bytes cursor_bytes(Cursor *in, size_t size) {
  if (size > in->rest.size)
    cursor_fail(in, "truncated %s", in->subject);
  if (!cursor_ok(in) || !size)
    return (Bytes){in->rest.data, 0};
  Bytes taken = {in->rest.data, size};
  in->rest.data += size;
  in->rest.size -= size;
  return taken;
}

static uint32_t read_big_endian(Cursor *in, size_t size) {
  Bytes bytes = cursor_bytes(in, size);
  uint32_t value = 0;
  for (size_t i = 0; i < bytes.size; i++)
    value = value << 8 | bytes.data[i];
  return value;
}

uint32_t cursor_u1(Cursor *in) {
  return read_big_endian(in, 1);
}

uint32_t cursor_u2(Cursor *in) {
  return read_big_endian(in, 2);
}

uint32_t cursor_u4(Cursor *in) {
  return read_big_endian(in, 4);
}

void cursor_end(Cursor *in) {
  if (in->rest.size)
    cursor_fail(in, "trailing bytes after the %s", in->subject);
}
