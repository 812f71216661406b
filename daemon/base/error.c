#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set(Error *err, ErrorKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  err->kind = kind;
  (void)vsnprintf(err->message, sizeof err->message, format, arguments);
  va_end(arguments);
  return false;
}

bool error_wrap(Error *err, const char *format, ...) {
  Error cause = *err;
  char context[sizeof err->message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(context, sizeof context, format, arguments);
  va_end(arguments);
  return error_set(err, cause.kind, "%s: %s", context, cause.message);
}

bool error_from_errno(Error *err, const char *action, const char *path) {
  char buffer[128];
  return error_set(err, ERROR_IO, "cannot %s '%s': %s", action, path,
                   strerror_r(errno, buffer, sizeof buffer));
}
