#include "select/verify/kinds.h"

#include <fnmatch.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "select/suite/jar.h"
#include "source/lexer.h"

// `patterns` ends with NULL.
static bool name_matches(const char *path, const char *const *patterns) {
  for (; *patterns; patterns++)
    if (fnmatch(*patterns, path_name(path), FNM_EXTMATCH) == 0)
      return true;
  return false;
}

static bool lies_in(const char *path, const char *folder) {
  for (const char *found = path; (found = strstr(found, folder)); found++)
    if (found == path || found[-1] == '/')
      return true;
  return false;
}

bool kind_is_resource(const char *path) {
  return lies_in(path, "resources/") || lies_in(path, "webapp/");
}

bool kind_is_build_file(const char *path) {
  static const char *const names[] = {"pom.xml",
                                      "*.gradle?(.kts)",
                                      "gradle*.properties",
                                      "*.versions.toml",
                                      "*.lockfile",
                                      "build.xml",
                                      "ivy.xml",
                                      NULL};
  return name_matches(path, names) || lies_in(path, ".mvn/");
}

bool kind_is_documentation(const char *path) {
  static const char *const names[] = {
      "*.@(md|markdown|adoc|rst)",
      "@(README|LICENSE|NOTICE|CHANGES|CHANGELOG|CONTRIBUTING|AUTHORS|CODEOWNERS)?(.txt)",
      ".@(gitignore|git-blame-ignore-revs|mailmap|editorconfig)", NULL};
  return name_matches(path, names) && !kind_is_resource(path);
}

// Maven's own note in a jar starts with the time, as a comment.
static Bytes after_comments(Bytes properties) {
  while (properties.size && *properties.data == '#') {
    const uint8_t *end = memchr(properties.data, '\n', properties.size);
    size_t size = end ? (size_t)(end - properties.data) + 1 : properties.size;
    properties = (Bytes){properties.data + size, properties.size - size};
  }
  return properties;
}

// A folder of classes stands for a jar whose manifest says nothing.
static Digest digest_of_manifest(Bytes manifest, Arena *scratch) {
  return suite_jar_digest_manifest(
      manifest.data ? manifest : bytes_of_text("Manifest-Version: 1.0\r\n\r\n"), scratch);
}

bool kind_same_content(const char *path, Bytes old, Bytes new, Arena *scratch) {
  if (text_ends_with(path, "META-INF/MANIFEST.MF"))
    return digest_equal(digest_of_manifest(old, scratch), digest_of_manifest(new, scratch));
  if (!old.data || !new.data)
    return !old.data && !new.data;
  if (lies_in(path, "META-INF/maven/") && text_equal(path_name(path), "pom.properties"))
    return bytes_equal(after_comments(old), after_comments(new));
  return bytes_equal(old, new);
}

static const Token *tokens_of(const SourceFile *file, Arena *arena) {
  return lexer_split(file->text.data, file->text.size, arena);
}

static bool is_bare_package(const SourceFile *file, Arena *scratch) {
  if (!text_equal(path_name(file->path), "package-info.java") || file->skim.types.count > 1)
    return false;
  const Token *token = tokens_of(file, scratch);
  while (token->kind != TOKEN_END && !token_is(token, "@"))
    token++;
  return token->kind == TOKEN_END;
}

bool kind_same_code(const SourceFile *old, const SourceFile *new, Arena *scratch) {
  if (!old || !new)
    return is_bare_package(old ? old : new, scratch);
  const Token *a = tokens_of(old, scratch), *b = tokens_of(new, scratch);
  while (a->kind != TOKEN_END && a->size == b->size && memcmp(a->start, b->start, a->size) == 0)
    a++, b++;
  return a->kind == TOKEN_END && b->kind == TOKEN_END;
}
