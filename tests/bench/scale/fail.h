// fail.h: how the benchmark gives up. It says why and exits with 1, which stops its daemon.
#pragma once

#include "base/error.h"

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void fail_unless(bool ok, const Error *err);
void fail_with_errno_unless(bool ok, const char *action, const char *subject);
