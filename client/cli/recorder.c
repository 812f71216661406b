#include "recorder.h"

#include <string.h>

#include "base/file.h"
#include "java_options.h"

// A JVM whose agent cannot be loaded does not start at all, so a jar cut short must be noticed.
static bool check_jar(const char *path, Arena *arena, Error *err) {
  static const char end_of_zip[] = {'P', 'K', 5, 6};
  Bytes jar;
  if (!file_read(path, arena, &jar, err))
    return error_wrap(err, "the recorder is missing");
  return memmem(jar.data, jar.size, end_of_zip, sizeof end_of_zip) ||
         error_set(err, ERROR_BAD_INPUT, "the recorder is damaged: '%s' is not a jar", path);
}

bool recorder_find(Arena *arena, Recorder *out, Error *err) {
  const char *program = path_real(arena, "/proc/self/exe");
  const char *prefix = path_parent(arena, path_parent(arena, program));
  const char *folder = path_join(arena, prefix, "share/winnow");
  if (strchr(folder, '='))
    return error_set(err, ERROR_BAD_INPUT, "a JVM cannot load an agent from '%s', which has a '='",
                     folder);
  *out = (Recorder){program, folder, path_join(arena, folder, AGENT_JAR)};
  return check_jar(out->agent, arena, err) &&
         check_jar(path_join(arena, folder, "winnow-recorder.jar"), arena, err);
}
