#include "server/log.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

enum { LOG_SIZE_LIMIT = 1 << 20 };

static int log_file = STDERR_FILENO;

static void set_aside_if_large(const char *path) {
  struct stat info;
  if (stat(path, &info) != 0 || info.st_size < LOG_SIZE_LIMIT)
    return;
  Arena *arena = arena_new();
  (void)rename(path, text_format(arena, "%s.old", path));
  arena_free(arena);
}

bool log_open(const char *path, Error *err) {
  set_aside_if_large(path);
  int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (file < 0)
    return error_from_errno(err, "open the log", path);
  log_file = file;
  return true;
}

void log_capture_stderr(void) {
  dup2(log_file, STDERR_FILENO);
}

void log_line(const char *format, ...) {
  char date[sizeof "1970-01-01T00:00:00Z"] = "";
  time_t now = time(NULL);
  struct tm parts;
  if (gmtime_r(&now, &parts))
    (void)strftime(date, sizeof date, "%FT%TZ", &parts);
  Arena *arena = arena_new();
  va_list arguments;
  va_start(arguments, format);
  (void)dprintf(log_file, "%s [%d] %s\n", date, getpid(), text_vformat(arena, format, arguments));
  va_end(arguments);
  arena_free(arena);
}
