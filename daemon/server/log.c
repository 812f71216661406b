#include "server/log.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

enum { LOG_SIZE_LIMIT = 1 << 20 };

static struct {
  pthread_mutex_t lock;
  const char *path;
  int file;
  bool captures_stderr, echoes;
} the_log = {.lock = PTHREAD_MUTEX_INITIALIZER, .file = -1};

static bool open_file(void) {
  int file = open(the_log.path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (file < 0)
    return false;
  if (the_log.file >= 0)
    close(the_log.file);
  the_log.file = file;
  if (the_log.captures_stderr)
    dup2(file, STDERR_FILENO);
  return true;
}

// Also starts a new file if somebody else has removed the old one.
static void rotate_if_due(Arena *arena) {
  struct stat info;
  if (stat(the_log.path, &info) != 0 ||
      (info.st_size >= LOG_SIZE_LIMIT &&
       rename(the_log.path, text_format(arena, "%s.old", the_log.path)) == 0))
    open_file();
}

bool log_open(const char *path, Error *err) {
  the_log.path = path;
  return open_file() || error_from_errno(err, "open the log", path);
}

void log_capture_stderr(void) {
  the_log.captures_stderr = true;
  dup2(the_log.file, STDERR_FILENO);
}

void log_echo(void) {
  the_log.echoes = true;
}

static void write_line(const char *date, char *text, Arena *arena) {
  for (char *next = text; *next; next++) // Names from a client may hold anything.
    if ((unsigned char)*next < ' ')
      *next = ' ';
  pthread_mutex_lock(&the_log.lock);
  if (the_log.path) {
    rotate_if_due(arena);
    (void)dprintf(the_log.file, "%s [%d] %s\n", date, getpid(), text);
  }
  if (the_log.echoes)
    (void)dprintf(STDERR_FILENO, "winnowd: %s\n", text);
  pthread_mutex_unlock(&the_log.lock);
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
  write_line(date, text_vformat(arena, format, arguments), arena);
  va_end(arguments);
  arena_free(arena);
}
