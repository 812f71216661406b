#include "share/s3/remote.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/text.h"

enum { DEFAULT_ATTEMPTS = 3, MOST_ATTEMPTS = 100 };

static const char SCHEME[] = "s3://";
static const char KEY_ID[] = "AWS_ACCESS_KEY_ID", SECRET[] = "AWS_SECRET_ACCESS_KEY",
                  TOKEN[] = "AWS_SESSION_TOKEN";

// CI systems set a variable that they withhold to the empty text.
static const char *setting(const char *name, Arena *arena) {
  const char *value = getenv(name);
  return value && *value ? text_copy(arena, value) : NULL;
}

static const char *either_setting(const char *name, const char *other, Arena *arena) {
  const char *value = setting(name, arena);
  return value ? value : setting(other, arena);
}

static bool is_word(const char *text, const char *marks) {
  for (const char *letter = text; *letter; letter++)
    if (!isalnum((unsigned char)*letter) && !strchr(marks, *letter))
      return false;
  return *text != '\0';
}

static bool is_printable(const char *text) {
  for (; text && *text; text++)
    if (iscntrl((unsigned char)*text))
      return false;
  return true;
}

const char *remote_escape(const char *text, const char *kept, Arena *arena) {
  Buffer escaped = {.arena = arena};
  for (; *text; text++) {
    if (isalnum((unsigned char)*text) || strchr("-._~", *text) || strchr(kept, *text))
      buffer_add(&escaped, text, 1);
    else
      buffer_format(&escaped, "%%%02X", (unsigned char)*text);
  }
  return buffer_text(&escaped);
}

static bool read_prefix(char *path, Arena *arena, Remote *out) {
  Buffer prefix = {.arena = arena};
  while (path) {
    const char *part = strsep(&path, "/");
    if (text_equal(part, ".") || text_equal(part, "..") || !is_printable(part))
      return false;
    if (*part)
      buffer_format(&prefix, "%s/", part);
  }
  out->prefix = buffer_text(&prefix);
  return true;
}

// The certificates of AWS cover no bucket with a dot in its name.
static const char *aws_address(const char *bucket, const char *region, Arena *arena) {
  const char *host = text_format(arena, "s3.%s.amazonaws.com%s", region,
                                 text_starts_with(region, "cn-") ? ".cn" : "");
  return strpbrk(bucket, "._") ? text_format(arena, "https://%s/%s", host, bucket)
                               : text_format(arena, "https://%s.%s", bucket, host);
}

static bool read_address(const char *bucket, Arena *arena, Remote *out, Error *err) {
  const char *region = either_setting("AWS_REGION", "AWS_DEFAULT_REGION", arena);
  out->region = region ? region : "us-east-1";
  if (!is_word(out->region, "-_"))
    return error_set(err, ERROR_BAD_INPUT, "the AWS region '%s' is malformed", out->region);
  const char *endpoint = either_setting("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", arena);
  if (!endpoint) {
    out->address = aws_address(bucket, out->region, arena);
    return true;
  }
  if ((!text_starts_with(endpoint, "http://") && !text_starts_with(endpoint, "https://")) ||
      strpbrk(endpoint, "@?# "))
    return error_set(err, ERROR_BAD_INPUT,
                     "the AWS endpoint must be an http:// or https:// URL with no user or query");
  out->address =
      text_format(arena, "%s%s%s", endpoint, text_ends_with(endpoint, "/") ? "" : "/", bucket);
  return true;
}

static bool read_attempts(Arena *arena, Remote *out, Error *err) {
  const char *text = setting("AWS_MAX_ATTEMPTS", arena);
  char *end = "";
  long attempts = text ? strtol(text, &end, 10) : DEFAULT_ATTEMPTS;
  if (*end || attempts < 1 || attempts > MOST_ATTEMPTS)
    return error_set(err, ERROR_BAD_INPUT, "AWS_MAX_ATTEMPTS is '%s', not a number from 1 to %d",
                     text, MOST_ATTEMPTS);
  out->attempts = (int)attempts;
  return true;
}

static bool read_credentials(Arena *arena, Remote *out, Error *err) {
  const char *key_id = setting(KEY_ID, arena), *secret = setting(SECRET, arena);
  if (!key_id || !secret)
    return true;
  out->key_id = key_id;
  out->secret = secret;
  out->token = setting(TOKEN, arena);
  return (is_printable(key_id) && is_printable(secret) && is_printable(out->token)) ||
         error_set(err, ERROR_BAD_INPUT,
                   "the AWS credentials have a line break or another control character");
}

bool remote_read(const char *url, Arena *arena, Remote *out, Error *err) {
  *out = (Remote){.url = url, .ca_bundle = setting("AWS_CA_BUNDLE", arena)};
  char *path = text_starts_with(url, SCHEME) ? text_copy(arena, url + strlen(SCHEME)) : NULL;
  const char *bucket = strsep(&path, "/");
  if (!bucket || !isalnum((unsigned char)*bucket) || !is_word(bucket, "-._") ||
      !read_prefix(path, arena, out))
    return error_set(err, ERROR_BAD_INPUT, "'%s' is not of the form s3://BUCKET/PREFIX",
                     strchr(url, '@') ? strrchr(url, '@') : url); // A password may come before.
  return read_address(bucket, arena, out, err) && read_attempts(arena, out, err) &&
         read_credentials(arena, out, err);
}

void remote_hide_credentials(void) {
  unsetenv(KEY_ID);
  unsetenv(SECRET);
  unsetenv(TOKEN);
}
