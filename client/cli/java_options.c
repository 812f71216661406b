#include "java_options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/text.h"

#define VARIABLE "JAVA_TOOL_OPTIONS"
#define SPACES " \t\n\v\f\r"

// Reads one option as the JVM does: either kind of quote, anywhere, and no escapes. Returns its
// end.
static const char *read_option(const char *text, Buffer *unquoted) {
  char quote = '\0';
  for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
    if (*text == quote)
      quote = '\0';
    else if (!quote && (*text == '"' || *text == '\''))
      quote = *text;
    else
      buffer_add(unquoted, text, 1);
  }
  return text;
}

static bool is_our_agent(const char *option) {
  return text_starts_with(option, "-javaagent:") && strstr(option, "/" AGENT_JAR "=");
}

void java_options_remove_agent(Arena *arena) {
  const char *options = getenv(VARIABLE);
  if (!options || !strstr(options, AGENT_JAR))
    return;
  Buffer kept = {.arena = arena};
  while (*options) {
    Buffer option = {.arena = arena};
    const char *end = read_option(options + strspn(options, SPACES), &option);
    if (!is_our_agent(buffer_text(&option)))
      buffer_add(&kept, options, (size_t)(end - options));
    options = end;
  }
  if (kept.size)
    setenv(VARIABLE, buffer_text(&kept), true);
  else
    unsetenv(VARIABLE);
}

static const char *quoted(const char *option, Arena *arena) {
  if (!strpbrk(option, SPACES "\"'"))
    return option;
  return text_format(arena, "\"%s\"", text_replace(arena, option, "\"", "\"'\"'\""));
}

void java_options_add_agent(const char *jar, const char *run_folder, Arena *arena) {
  const char *agent = quoted(text_format(arena, "-javaagent:%s=%s", jar, run_folder), arena);
  const char *options = getenv(VARIABLE);
  setenv(VARIABLE, options && *options ? text_format(arena, "%s %s", options, agent) : agent, true);
}
