#include "select/ask/engines.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "classfile/archive.h"

#define SERVICES "META-INF/services/org.junit.platform."

static const char *const OWN_ENGINES[] = {"org.junit.jupiter.engine.JupiterTestEngine",
                                          "org.junit.vintage.engine.VintageTestEngine",
                                          "org.junit.platform.suite.engine.SuiteTestEngine"};

static const char *const LISTENERS[] = {
    SERVICES "launcher.LauncherDiscoveryListener", SERVICES "launcher.LauncherInterceptor",
    SERVICES "launcher.LauncherSessionListener", SERVICES "launcher.PostDiscoveryFilter",
    SERVICES "launcher.TestExecutionListener"};

// Empty if there is none. A file that is no archive offers no service.
static const char *read_service(const char *path, const char *service, Arena *arena) {
  Arena *scratch = arena_new();
  Archive *archive;
  Bytes content = {0};
  Error ignored;
  if (archive_open(path, scratch, &archive, &ignored))
    archive_read(archive, service, scratch, &content, &ignored);
  const char *text =
      content.size ? text_slice(arena, (const char *)content.data, content.size) : "";
  arena_free(scratch);
  return text;
}

static const char *recall_service(FileCache *files, const char *path, const char *service,
                                  Arena *arena) {
  Digest digest;
  Error is_folder;
  if (!file_cache_digest(files, path, &digest, &is_folder))
    return read_service(path, service, arena);
  Bytes note = file_cache_get_note(files, digest, service, arena);
  if (note.data)
    return (const char *)note.data;
  const char *text = read_service(path, service, arena);
  file_cache_put_note(files, digest, service, (Bytes){(const uint8_t *)text, strlen(text) + 1});
  return text;
}

static void add_providers(const char *text, Arena *arena, TextList *out) {
  for (const char *line = text; *line; line += strcspn(line, "\r\n")) {
    line += strspn(line, " \t\r\n");
    const char *name = text_slice(arena, line, strcspn(line, " \t\r\n#"));
    if (*name)
      LIST_PUSH(arena, out, name);
  }
}

static TextList find_providers(const Suite *suite, const char *service, Arena *arena) {
  const TextList paths[] = {suite->project_roots, suite->library_jars};
  TextList providers = {0};
  for (size_t i = 0; i < COUNT_OF(paths); i++)
    LIST_EACH (path, paths[i])
      add_providers(recall_service(suite->files, *path, service, arena), arena, &providers);
  return providers;
}

const char *engines_find_foreign(const Suite *suite, Arena *arena) {
  const TextList own = {(const char **)OWN_ENGINES, COUNT_OF(OWN_ENGINES), COUNT_OF(OWN_ENGINES)};
  TextList engines = find_providers(suite, SERVICES "engine.TestEngine", arena);
  LIST_EACH (engine, engines)
    if (!text_list_has(&own, *engine))
      return *engine;
  return NULL;
}

bool engines_have_foreign_listener(const Suite *suite, Arena *arena) {
  for (size_t i = 0; i < COUNT_OF(LISTENERS); i++) {
    TextList listeners = find_providers(suite, LISTENERS[i], arena);
    LIST_EACH (listener, listeners)
      if (!text_starts_with(*listener, "org.junit.platform.launcher."))
        return true;
  }
  return false;
}
