// error.h: how a call to libwinnow says that it failed. Whatever the code, the safe reaction for a
// build is to run every test.
#ifndef WINNOW_ERROR_H
#define WINNOW_ERROR_H

// The numbers never change, and later versions may add more.
typedef enum WinnowCode {
  // The request failed, and the client can still be used.
  WINNOW_FAILED = 1,    // For a cause with no code of its own, such as an unreadable file.
  WINNOW_BAD_INPUT = 2, // A file, revision or name is malformed or unknown.
  WINNOW_STALE = 3,     // Classes are older than their sources.
  WINNOW_STORE = 4,     // The store could not be read or written.

  // There is no connection, or none any more: every later call gives WINNOW_DISCONNECTED.
  WINNOW_NOT_RUNNING = 5,  // No daemon runs, and none was to be started.
  WINNOW_CANNOT_START = 6, // The message has the daemon's own reason, if it gave one.
  WINNOW_DISCONNECTED = 7,
  WINNOW_TIMEOUT = 8,
  WINNOW_PROTOCOL = 9 // The daemon and the library did not understand each other.
} WinnowCode;

typedef struct WinnowError {
  WinnowCode code;
  char message[1024]; // For people: the subject and the cause.
} WinnowError;

#endif
