// log.h: the daemon's log, one dated line for each event. Safe for any thread.
#pragma once

#include "base/error.h"

// Appends to `path`. Whenever the log has grown large, it is renamed to `path`.old.
bool log_open(const char *path, Error *err);
void log_capture_stderr(void); // So that what a crash prints is kept.
void log_echo(void);           // To standard error too, where a service manager collects it.
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
