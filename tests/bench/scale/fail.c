#include "fail.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)fprintf(stderr, "scale-bench: %s\n", text_vformat(arena_new(), format, arguments));
  va_end(arguments);
  exit(EXIT_FAILURE);
}

void fail_unless(bool ok, const Error *err) {
  if (!ok)
    fail("%s", err->message);
}

void fail_with_errno_unless(bool ok, const char *action, const char *subject) {
  Error err;
  fail_unless(ok || error_from_errno(&err, action, subject), &err);
}
