#include "run_folder.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "temporary.h"

// Rounded up, for readers that take an int.
static int whole_seconds(double seconds) {
  if (seconds >= INT_MAX)
    return INT_MAX;
  return (int)seconds + ((int)seconds < seconds);
}

static bool write_settings(const char *path, const RunSettings *settings, Error *err) {
  if (strpbrk(settings->relay, "\r\n"))
    return error_set(err, ERROR_BAD_INPUT, "the path '%s' has a line break", settings->relay);
  FILE *file = fopen(path, "we");
  if (!file)
    return error_from_errno(err, "write", path);
  int size = fprintf(file, "socket=%s\nrun=%s\nrelay=%s\ntimeout=%d\n", settings->socket,
                     settings->id, settings->relay, whole_seconds(settings->timeout_seconds));
  return (fclose(file) == 0 && size > 0) || error_from_errno(err, "write", path);
}

const char *run_folder_create(const RunSettings *settings, Arena *arena, Error *err) {
  const char *folder = temporary_create("run", arena, err);
  if (!folder || write_settings(path_join(arena, folder, "run"), settings, err))
    return folder;
  temporary_remove(folder);
  return NULL;
}

const char *run_folder_first_line(const char *folder, const char *file, Arena *arena) {
  const char *path = path_join(arena, folder, file);
  if (!file_exists(path))
    return NULL;
  Bytes content;
  Error err;
  if (!file_read(path, arena, &content, &err))
    return text_copy(arena, err.message);
  const char *text = (const char *)content.data;
  text += strspn(text, "\r\n");
  return *text ? text_slice(arena, text, strcspn(text, "\r\n")) : NULL;
}
