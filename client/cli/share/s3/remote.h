// remote.h: where a bucket is and who asks, from its URL and the AWS variables.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct Remote {
  const char *url;     // s3://bucket/prefix
  const char *address; // Of the bucket: https://bucket.s3.eu-west-1.amazonaws.com
  const char *prefix;  // Empty, or ends in a slash.
  const char *region;
  const char *key_id, *secret;   // Both NULL for requests that are not signed.
  const char *token, *ca_bundle; // Or NULL.
  int attempts;
} Remote;

bool remote_read(const char *url, Arena *arena, Remote *out, Error *err);

// Takes the credentials out of the environment, so that no daemon inherits them.
void remote_hide_credentials(void);

// As signatures have it: every byte but letters, digits, `-._~` and those in `kept` is escaped.
const char *remote_escape(const char *text, const char *kept, Arena *arena);
