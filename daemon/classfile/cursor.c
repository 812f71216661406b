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

void cursor_end(Cursor *in) {
  if (in->rest.size)
    cursor_fail(in, "trailing bytes after the %s", in->subject);
}
