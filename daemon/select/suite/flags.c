#include "select/suite/flags.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

// These only name logs, dumps or a debugger's port, often with a new name each time.
static const char *const DIAGNOSTIC_FLAGS[] = {
    "-Xlog",
    "-verbose",
    "-XX:ErrorFile=",
    "-XX:HeapDumpPath=",
    "-XX:LogFile=",
    "-XX:ReplayDataFile=",
    "-XX:FlightRecorderOptions",
    "-XX:StartFlightRecording",
    "-Xdebug",
    "-Xrunjdwp:",
    "-agentlib:jdwp=",
};

static const char *const EARLY_PROPERTIES[] = {
    "java.",   "javax.",  "jdk.",    "sun.",  "com.sun.", "user.", "file.",
    "native.", "stdout.", "stderr.", "line.", "path.",    "os.",   "junit.",
};

static const char *const JACOCO_OUTPUT_OPTIONS[] = {"destfile=", "sessionid=", "classdumpdir="};

static bool starts_with_any(const char *text, const char *const *prefixes, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (text_starts_with(text, prefixes[i]))
      return true;
  return false;
}

bool flag_is_early_property(const char *key) {
  return starts_with_any(key, EARLY_PROPERTIES, COUNT_OF(EARLY_PROPERTIES));
}

static const char *without_jacoco_output(char *options, Arena *arena) {
  Buffer kept = {.arena = arena};
  while (options) {
    const char *option = strsep(&options, ",");
    if (*option && !starts_with_any(option, JACOCO_OUTPUT_OPTIONS, COUNT_OF(JACOCO_OUTPUT_OPTIONS)))
      buffer_format(&kept, "%s,", option);
  }
  return buffer_text(&kept);
}

static Flag parse_agent(char *rest, Arena *arena) {
  Flag flag = {.kind = FLAG_OTHER, .name = strsep(&rest, ":")};
  const char *file = strsep(&rest, "=");
  if (text_equal(path_name(file), RECORDER_JAR))
    return (Flag){.kind = FLAG_IRRELEVANT};
  LIST_PUSH(arena, &flag.files, file);
  if (strstr(path_name(file), "jacoco"))
    flag.value = without_jacoco_output(rest, arena);
  else
    flag.value = rest ? rest : "";
  return flag;
}

static Flag parse_boot_class_path(char *rest, Arena *arena) {
  Flag flag = {.kind = FLAG_OTHER, .name = strsep(&rest, ":"), .value = ""};
  while (rest) {
    const char *file = strsep(&rest, ":");
    if (*file)
      LIST_PUSH(arena, &flag.files, file);
  }
  return flag;
}

Flag flag_parse(const char *text, Arena *arena) {
  char *rest = text_copy(arena, text);
  if (text_starts_with(text, "-D")) {
    const char *key = strsep(&rest, "=") + strlen("-D");
    return (Flag){.kind = FLAG_PROPERTY, .name = key, .value = rest ? rest : ""};
  }
  if (text_starts_with(text, "-javaagent:") || text_starts_with(text, "-agentpath:"))
    return parse_agent(rest, arena);
  if (text_starts_with(text, "-Xbootclasspath"))
    return parse_boot_class_path(rest, arena);
  if (starts_with_any(text, DIAGNOSTIC_FLAGS, COUNT_OF(DIAGNOSTIC_FLAGS)))
    return (Flag){.kind = FLAG_IRRELEVANT};
  return (Flag){.kind = FLAG_OTHER, .name = rest, .value = ""};
}
