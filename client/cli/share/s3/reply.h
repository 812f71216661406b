// reply.h: the XML of a listing's page, or of an error.
#pragma once

#include "base/bytes.h"
#include "base/list.h"

// A text that the reply lacks is NULL.
typedef struct Reply {
  bool is_listing, is_truncated;
  TextList keys;
  const char *next_token;
  const char *code, *message;
} Reply;

Reply reply_read(Bytes xml, Arena *arena); // All empty unless the XML is well-formed.
