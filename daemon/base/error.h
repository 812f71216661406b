// error.h: how a function says that it failed. The message names the subject and the cause.
#pragma once

#include <stdbool.h>

typedef enum ErrorKind {
  ERROR_BAD_INPUT = 1, // A file, name or request is malformed or unknown.
  ERROR_IO,
  ERROR_STORE,
  ERROR_STALE, // Classes are older than their sources, or changed while in use.
} ErrorKind;

typedef struct Error {
  ErrorKind kind;
  char message[1024];
} Error;

// Fills `err` and returns false.
bool error_set(Error *err, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Puts "CONTEXT: " before the message and returns false.
bool error_wrap(Error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Fills `err` with "cannot ACTION 'PATH': " and the text of errno, and returns false.
bool error_from_errno(Error *err, const char *action, const char *path);
