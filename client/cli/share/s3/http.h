// http.h: single signed requests, over a connection that is kept open.
#pragma once

#include "base/bytes.h"
#include "share/s3/remote.h"

enum { HTTP_BODY_LIMIT = 512 << 20 };

// Loads libcurl, which would slow the start of every other command if it were linked. The client is
// closed with the arena.
typedef struct Http Http;
Http *http_open(const Remote *remote, Arena *arena, Error *err); // Or NULL.

typedef enum HttpResult {
  HTTP_ANSWERED,
  HTTP_TOO_LARGE,
  HTTP_INTERRUPTED, // Another attempt may do better.
  HTTP_FAILED,
} HttpResult;

typedef struct HttpAnswer {
  long status;
  Bytes body;
} HttpAnswer;

// Puts `upload`, or gets if that is NULL. The URL's path must be escaped by remote_escape(), and so
// must its query, with the parameters sorted: libcurl before 8.3 signs both as they are.
HttpResult http_send(Http *http, const char *url, const Bytes *upload, Arena *arena,
                     HttpAnswer *out, Error *err);
