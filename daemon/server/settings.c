#include "server/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/size.h"
#include "server/wire/deadline.h"

// Each connection may hold one of the store's 1,024 places for readers. Its request opens files.
enum { MOST_CONNECTIONS = 1000, FILES_PER_CONNECTION = 4 };

static const Limits DEFAULTS = {.idle_seconds = 30 * 60,
                                .stall_seconds = 60,
                                .connections = 512,
                                .store_bytes = UINT64_C(4) << 30};

static const char *setting(const char *name) {
  const char *text = getenv(name);
  return text && *text ? text : NULL;
}

static bool read_seconds(const char *name, const char *text, double *out, Error *err) {
  return !text || seconds_parse(text, out) ||
         error_set(err, ERROR_BAD_INPUT, "%s is '%s', not a number of seconds", name, text);
}

static bool read_size(const char *name, uint64_t *out, Error *err) {
  const char *text = setting(name);
  return !text || size_parse(text, out) ||
         error_set(err, ERROR_BAD_INPUT, "%s is '%s', not a size such as 500M or 2G", name, text);
}

static bool read_connections(const char *name, unsigned *out, Error *err) {
  const char *text = setting(name);
  if (!text)
    return true;
  char *end;
  unsigned long count = strtoul(text, &end, 10);
  *out = (unsigned)count;
  return (isdigit((unsigned char)*text) && !*end && count >= 1 && count <= MOST_CONNECTIONS) ||
         error_set(err, ERROR_BAD_INPUT, "%s is '%s', not a number from 1 to %d", name, text,
                   MOST_CONNECTIONS);
}

static void fit_open_files(unsigned *connections) {
  struct rlimit files;
  if (getrlimit(RLIMIT_NOFILE, &files) != 0)
    return;
  if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max}) == 0)
    files.rlim_cur = files.rlim_max;
  if (*connections > files.rlim_cur / FILES_PER_CONNECTION)
    *connections = (unsigned)(files.rlim_cur / FILES_PER_CONNECTION);
}

bool settings_read_limits(const char *idle_option, Limits *out, Error *err) {
  *out = DEFAULTS;
  const char *idle = "WINNOW_IDLE_SECONDS", *stall = "WINNOW_STALL_SECONDS";
  if (!read_seconds(idle_option ? "--idle-seconds" : idle,
                    idle_option ? idle_option : setting(idle), &out->idle_seconds, err) ||
      !read_seconds(stall, setting(stall), &out->stall_seconds, err) ||
      !read_size("WINNOW_MAX_SIZE", &out->store_bytes, err) ||
      !read_connections("WINNOW_MAX_CONNECTIONS", &out->connections, err))
    return false;
  fit_open_files(&out->connections);
  return true;
}
