#include "share/s3/bucket.h"

#include <string.h>
#include <unistd.h>

#include "base/table.h"
#include "base/text.h"
#include "server/wire/deadline.h"
#include "share/s3/http.h"
#include "share/s3/reply.h"

enum {
  FIRST_PAUSE_MILLIS = 200,
  LONGEST_PAUSE_MILLIS = 5000,
  PATIENCE_SECONDS = 12,  // After which no further attempt begins.
  LISTING_LIMIT = 300000, // So many names fit a frame.
  STATUS_OK = 200,
  STATUS_NOT_FOUND = 404,
};

// Another layout will take another folder, so that versions can share a prefix.
static const char LAYOUT[] = "v1/";

struct Bucket {
  const Remote *remote;
  Http *http;
  const char *folder;
};

Bucket *bucket_open(const Remote *remote, Arena *arena, Error *err) {
  Bucket bucket = {remote, http_open(remote, arena, err),
                   text_format(arena, "%s%s", remote->prefix, LAYOUT)};
  return bucket.http ? arena_copy(arena, &bucket, sizeof bucket) : NULL;
}

static bool is_passing(long status, const char *code) {
  return status == 408 || status == 429 || (status >= 500 && status != 501) ||
         text_equal(code, "RequestTimeout") || text_equal(code, "OperationAborted");
}

static void describe_refusal(const Bucket *bucket, long status, Reply reply, Error *err) {
  bool is_gone = status == STATUS_NOT_FOUND && !text_equal(reply.code, "NoSuchBucket");
  bool lacks_credentials = (status == 401 || status == 403) && !bucket->remote->key_id;
  error_set(err, is_gone ? ERROR_BAD_INPUT : ERROR_IO, "HTTP %ld%s%.80s%s%.300s%s", status,
            reply.code ? " " : "", reply.code ? reply.code : "", reply.message ? ": " : "",
            reply.message ? reply.message : "",
            lacks_credentials ? " (AWS_ACCESS_KEY_ID or AWS_SECRET_ACCESS_KEY is not set)" : "");
}

// Of random length, so that a fleet does not come back all at once.
static void back_off(int millis, Arena *arena) {
  int share = bytes_random(arena, 1).data[0];
  usleep((useconds_t)millis * (useconds_t)(500 + 500 * share / UINT8_MAX));
}

static bool send_request(Bucket *bucket, const char *url, const Bytes *upload, Arena *arena,
                         Bytes *out, Error *err) {
  Deadline patience = deadline_in(PATIENCE_SECONDS);
  int pause = FIRST_PAUSE_MILLIS;
  for (int attempt = 1;; attempt++) {
    HttpAnswer answer;
    HttpResult result = http_send(bucket->http, url, upload, arena, &answer, err);
    bool may_pass = result == HTTP_INTERRUPTED;
    *out = answer.body;
    if (result == HTTP_ANSWERED && answer.status / 100 == STATUS_OK / 100)
      return true;
    if (result == HTTP_ANSWERED) {
      Reply reply = reply_read(answer.body, arena);
      describe_refusal(bucket, answer.status, reply, err);
      may_pass = is_passing(answer.status, reply.code);
    }
    if (result == HTTP_TOO_LARGE)
      err->kind = ERROR_BAD_INPUT;
    if (!may_pass || attempt == bucket->remote->attempts || deadline_passed(patience))
      return false;
    back_off(pause, arena);
    pause = 2 * pause < LONGEST_PAUSE_MILLIS ? 2 * pause : LONGEST_PAUSE_MILLIS;
  }
}

static bool read_page(Bucket *bucket, const char *start, const char *token, Arena *arena,
                      Reply *out, Error *err) {
  const char *prefix = text_format(arena, "%s%s", bucket->folder, start);
  const char *resume =
      token ? text_format(arena, "continuation-token=%s&", remote_escape(token, "", arena)) : "";
  const char *url = text_format(arena, "%s/?%slist-type=2&prefix=%s", bucket->remote->address,
                                resume, remote_escape(prefix, "", arena));
  Bytes xml;
  if (!send_request(bucket, url, NULL, arena, &xml, err))
    return false;
  *out = reply_read(xml, arena);
  return (out->is_listing && (!out->is_truncated || out->next_token)) ||
         error_set(err, ERROR_IO, "the answer is not the listing of a bucket");
}

bool bucket_list(Bucket *bucket, const char *start, Arena *arena, TextList *out, Error *err) {
  Table tokens = {0};
  Reply page = {0};
  size_t listed = 0;
  do {
    if (!read_page(bucket, start, page.next_token, arena, &page, err))
      return false;
    LIST_EACH (key, page.keys)
      if (text_starts_with(*key, bucket->folder))
        LIST_PUSH(arena, out, *key + strlen(bucket->folder));
    listed += page.keys.count ? page.keys.count : 1;
    if (listed > LISTING_LIMIT)
      return error_set(err, ERROR_IO, "it has more than %d objects; let old ones expire",
                       LISTING_LIMIT);
    if (page.is_truncated && !table_add(arena, &tokens, page.next_token))
      return error_set(err, ERROR_IO, "its listing goes round in a circle");
  } while (page.is_truncated);
  return true;
}

static const char *url_of(const Bucket *bucket, const char *name, Arena *arena) {
  return text_format(arena, "%s/%s%s", bucket->remote->address,
                     remote_escape(bucket->folder, "/", arena), remote_escape(name, "/", arena));
}

bool bucket_get(Bucket *bucket, const char *name, Arena *arena, Bytes *out, Error *err) {
  return send_request(bucket, url_of(bucket, name, arena), NULL, arena, out, err);
}

bool bucket_put(Bucket *bucket, const char *name, Bytes content, Error *err) {
  Arena *arena = arena_new();
  Bytes answer;
  bool ok = send_request(bucket, url_of(bucket, name, arena), &content, arena, &answer, err);
  arena_free(arena);
  return ok;
}
