#include "select/ask/engines.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "classfile/archive.h"

#define SERVICE "META-INF/services/org.junit.platform.engine.TestEngine"

static const char *const OWN_ENGINES[] = {"org.junit.jupiter.engine.JupiterTestEngine",
                                          "org.junit.vintage.engine.VintageTestEngine",
                                          "org.junit.platform.suite.engine.SuiteTestEngine"};

// Empty if there is none. A file that is no archive offers no service.
static const char *read_service(const char *path, Arena *arena) {
  Arena *scratch = arena_new();
  Archive *archive;
  Bytes content = {0};
  Error ignored;
  if (archive_open(path, scratch, &archive, &ignored))
    archive_read(archive, SERVICE, scratch, &content, &ignored);
  const char *text =
      content.size ? text_slice(arena, (const char *)content.data, content.size) : "";
  arena_free(scratch);
  return text;
}

static const char *recall_service(FileCache *files, const char *path, Arena *arena) {
  Digest digest;
  Error is_folder;
  if (!file_cache_digest(files, path, &digest, &is_folder))
    return read_service(path, arena);
  Bytes note = file_cache_get_note(files, digest, "engines", arena);
  if (note.data)
    return (const char *)note.data;
  const char *text = read_service(path, arena);
  file_cache_put_note(files, digest, "engines", (Bytes){(const uint8_t *)text, strlen(text) + 1});
  return text;
}

static const char *first_foreign(const char *service, Arena *arena) {
  const TextList own = {(const char **)OWN_ENGINES, COUNT_OF(OWN_ENGINES), COUNT_OF(OWN_ENGINES)};
  for (const char *line = service; *line; line += strcspn(line, "\r\n")) {
    line += strspn(line, " \t\r\n");
    const char *name = text_slice(arena, line, strcspn(line, " \t\r\n#"));
    if (*name && !text_list_has(&own, name))
      return name;
  }
  return NULL;
}

const char *engines_find_foreign(const Suite *suite, Arena *arena) {
  const TextList paths[] = {suite->project_roots, suite->library_jars};
  for (size_t i = 0; i < COUNT_OF(paths); i++)
    LIST_EACH (path, paths[i]) {
      const char *engine = first_foreign(recall_service(suite->files, *path, arena), arena);
      if (engine)
        return engine;
    }
  return NULL;
}
