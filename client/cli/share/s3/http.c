#include "share/s3/http.h"

#include <curl/curl.h>
#include <dlfcn.h>

#include "base/digest.h"
#include "base/text.h"

// A store that sends less than that for so long is as good as down.
enum { CONNECT_SECONDS = 5, STALL_SECONDS = 8, STALL_BYTES_PER_SECOND = 512 };

// The first to sign a request by the hash in its header, and not by its body as a text.
enum { OLDEST_LIBCURL = 0x075700 };

struct Http {
  const Remote *remote;
  CURL *handle;
  __typeof__(curl_version_info) *version_info;
  __typeof__(curl_easy_init) *init;
  __typeof__(curl_easy_cleanup) *cleanup;
  __typeof__(curl_easy_reset) *reset;
  __typeof__(curl_easy_setopt) *set;
  __typeof__(curl_easy_perform) *perform;
  __typeof__(curl_easy_getinfo) *get;
  __typeof__(curl_easy_strerror) *explain;
  char complaint[CURL_ERROR_SIZE];
};

static bool load(Http *http, Error *err) {
  void *library = dlopen("libcurl.so.4", RTLD_LAZY);
  if (!library)
    library = dlopen("libcurl-gnutls.so.4", RTLD_LAZY);
#define FIND(member, name) (library && (http->member = (__typeof__(name) *)dlsym(library, #name)))
  if (!FIND(version_info, curl_version_info) || !FIND(init, curl_easy_init) ||
      !FIND(cleanup, curl_easy_cleanup) || !FIND(reset, curl_easy_reset) ||
      !FIND(set, curl_easy_setopt) || !FIND(perform, curl_easy_perform) ||
      !FIND(get, curl_easy_getinfo) || !FIND(explain, curl_easy_strerror))
    return error_set(err, ERROR_IO, "cannot load libcurl.so.4; install libcurl 7.87 or later");
#undef FIND
  const curl_version_info_data *version = http->version_info(CURLVERSION_NOW);
  return version->version_num >= OLDEST_LIBCURL ||
         error_set(err, ERROR_IO, "libcurl %s is too old; install 7.87 or later", version->version);
}

static void close_handle(void *resource) {
  const Http *http = resource;
  http->cleanup(http->handle);
}

Http *http_open(const Remote *remote, Arena *arena, Error *err) {
  Http *http = ARENA_NEW(arena, Http);
  http->remote = remote;
  if (!load(http, err))
    return NULL;
  http->handle = http->init();
  if (!http->handle) {
    error_set(err, ERROR_IO, "cannot start libcurl");
    return NULL;
  }
  arena_defer(arena, close_handle, http);
  return http;
}

static size_t take_body(char *data, size_t size, size_t count, void *context) {
  Buffer *body = context;
  if (size * count > HTTP_BODY_LIMIT - body->size)
    return 0;
  buffer_add(body, data, size * count);
  return size * count;
}

static struct curl_slist *add_header(struct curl_slist *rest, const char *line, Arena *arena) {
  return arena_copy(arena, &(struct curl_slist){(char *)line, rest}, sizeof(struct curl_slist));
}

// S3 wants the hash of every body in a header, which libcurl 7 does not add.
static void set_headers(const Http *http, const Bytes *upload, Arena *arena) {
  const char *hash = digest_hex(arena, digest_of(upload ? *upload : bytes_of_text("")));
  struct curl_slist *headers =
      add_header(NULL, text_format(arena, "x-amz-content-sha256: %s", hash), arena);
  if (upload)
    headers = add_header(headers, "content-type: application/zstd", arena);
  if (http->remote->token)
    headers = add_header(
        headers, text_format(arena, "x-amz-security-token: %s", http->remote->token), arena);
  http->set(http->handle, CURLOPT_HTTPHEADER, headers);
}

static void set_connection(const Http *http, Arena *arena) {
  const Remote *remote = http->remote;
  CURL *handle = http->handle;
  http->set(handle, CURLOPT_USERAGENT, "winnow/" WINNOW_VERSION);
  http->set(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
  http->set(handle, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
  http->set(handle, CURLOPT_LOW_SPEED_LIMIT, (long)STALL_BYTES_PER_SECOND);
  if (remote->ca_bundle)
    http->set(handle, CURLOPT_CAINFO, remote->ca_bundle);
  if (!remote->key_id)
    return;
  http->set(handle, CURLOPT_AWS_SIGV4, text_format(arena, "aws:amz:%s:s3", remote->region));
  http->set(handle, CURLOPT_USERNAME, remote->key_id);
  http->set(handle, CURLOPT_PASSWORD, remote->secret);
}

static HttpResult result_of(CURLcode code) {
  switch (code) {
  case CURLE_OK:
    return HTTP_ANSWERED;
  case CURLE_WRITE_ERROR:
    return HTTP_TOO_LARGE;
  case CURLE_URL_MALFORMAT:
  case CURLE_PEER_FAILED_VERIFICATION:
  case CURLE_SSL_CACERT_BADFILE:
    return HTTP_FAILED;
  default:
    return HTTP_INTERRUPTED;
  }
}

HttpResult http_send(Http *http, const char *url, const Bytes *upload, Arena *arena,
                     HttpAnswer *out, Error *err) {
  CURL *handle = http->handle;
  Buffer body = {.arena = arena};
  set_connection(http, arena);
  set_headers(http, upload, arena);
  http->set(handle, CURLOPT_URL, url);
  http->set(handle, CURLOPT_ERRORBUFFER, http->complaint);
  http->set(handle, CURLOPT_WRITEFUNCTION, take_body);
  http->set(handle, CURLOPT_WRITEDATA, &body);
  if (upload) {
    http->set(handle, CURLOPT_CUSTOMREQUEST, "PUT");
    http->set(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)upload->size);
    http->set(handle, CURLOPT_POSTFIELDS, upload->data);
  }
  CURLcode code = http->perform(handle);
  *out = (HttpAnswer){.body = buffer_bytes(&body)};
  http->get(handle, CURLINFO_RESPONSE_CODE, &out->status);
  if (code == CURLE_WRITE_ERROR)
    error_set(err, ERROR_IO, "it is larger than the limit of %d MiB", HTTP_BODY_LIMIT >> 20);
  else if (code != CURLE_OK)
    error_set(err, ERROR_IO, "%s", *http->complaint ? http->complaint : http->explain(code));
  http->reset(handle); // Keeps the connection.
  return result_of(code);
}
