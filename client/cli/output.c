#include "output.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "command.h"

static bool write_all(const char *path, Bytes content) {
  FILE *file = fopen(path, "we");
  if (!file)
    return false;
  bool is_whole = !content.size || fwrite(content.data, content.size, 1, file) == 1;
  return fclose(file) == 0 && is_whole;
}

int output_write(const char *path, Bytes content, Arena *arena) {
  if (!path) {
    if (content.size)
      (void)fwrite(content.data, content.size, 1, stdout); // main() sees a failure.
    return EXIT_OK;
  }
  struct stat status;
  bool in_place = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
  const char *target = path_real(arena, path);
  const char *partial = in_place ? path : text_format(arena, "%s.%d.partial", target, getpid());
  if (write_all(partial, content) && (in_place || rename(partial, target) == 0))
    return EXIT_OK;
  Error err;
  error_from_errno(&err, "write", path);
  if (!in_place)
    unlink(partial);
  return command_fail_locally(&err);
}
