#include "select/suite/jar.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "classfile/archive.h"

static const char MANIFEST[] = "META-INF/MANIFEST.MF";

// Attributes that say when, where or by whom a jar was built.
static const char *const BUILD_STAMPS[] = {
    "Archiver-Version",     "Bnd-LastModified", "Build-Date",
    "Build-Host",           "Build-Jdk",        "Build-Jdk-Spec",
    "Build-Number",         "Build-Revision",   "Build-Time",
    "Build-Timestamp",      "Built-By",         "Created-By",
    "Implementation-Build", "SCM-Revision",     "Implementation-Build-Date",
    "Java-Version",
};

// Joins continuation lines. An empty line ends a section.
static TextList manifest_lines(Bytes manifest, Arena *arena) {
  char *text = text_slice(arena, (const char *)manifest.data, manifest.size);
  text = text_replace(arena, text_replace(arena, text, "\r\n", "\n"), "\r", "\n");
  TextList lines = {0};
  for (char *rest = text_replace(arena, text, "\n ", ""); rest;)
    LIST_PUSH(arena, &lines, strsep(&rest, "\n"));
  return lines;
}

static const char *attribute_value(const char *line, const char *name) {
  size_t length = strlen(name);
  return strncasecmp(line, name, length) == 0 && line[length] == ':' ? line + length + 1 : NULL;
}

static bool is_build_stamp(const char *line) {
  for (size_t i = 0; i < COUNT_OF(BUILD_STAMPS); i++)
    if (attribute_value(line, BUILD_STAMPS[i]))
      return true;
  return false;
}

static void add_text(Buffer *note, const char *text) {
  buffer_add(note, text, strlen(text) + 1);
}

Digest suite_jar_digest_manifest(Bytes manifest, Arena *arena) {
  TextList lines = manifest_lines(manifest, arena);
  Buffer kept = {.arena = arena};
  LIST_EACH (line, lines)
    if (!is_build_stamp(*line))
      add_text(&kept, *line);
  return digest_of(buffer_bytes(&kept));
}

bool suite_jar_is_bare_manifest(const JarFile *file, Arena *arena) {
  Bytes bare = bytes_of_text("Manifest-Version: 1.0\n\n");
  return digest_equal(file->digest, suite_jar_digest_manifest(bare, arena));
}

bool suite_jar_is_manifest(const JarFile *file) {
  return strcasecmp(file->name, MANIFEST) == 0;
}

// Returns NULL for a URL that names no local file, which the JVM passes over too.
static const char *path_of_url(const char *url, Arena *arena) {
  if (strncasecmp(url, "file:", strlen("file:")) == 0)
    url += strlen("file:");
  else if (url[strcspn(url, ":/")] == ':')
    return NULL;
  if (text_starts_with(url, "//"))
    url = strchrnul(url + 2, '/');
  char *path = text_copy(arena, url), *end = path;
  for (; *url; url++) {
    if (*url == '%' && isxdigit((unsigned char)url[1]) && isxdigit((unsigned char)url[2])) {
      *end++ = (char)strtol((const char[]){url[1], url[2], '\0'}, NULL, 16);
      url += 2;
    } else {
      *end++ = *url;
    }
  }
  *end = '\0';
  return path;
}

static char *class_path_attribute(Bytes manifest, Arena *arena) {
  TextList lines = manifest_lines(manifest, arena);
  const char *last = "";
  for (size_t i = 0; i < lines.count && *lines.items[i]; i++) {
    const char *value = attribute_value(lines.items[i], "Class-Path");
    last = value ? value : last;
  }
  return text_copy(arena, last);
}

typedef bool NoteMaker(Archive *jar, TextList names, Buffer *note, Error *err);

// One byte for `links_only`, then the terminated paths.
static bool note_links(Archive *jar, TextList names, Buffer *note, Error *err) {
  Bytes manifest = {0};
  LIST_EACH (name, names)
    if (strcasecmp(*name, MANIFEST) == 0 && !archive_read(jar, *name, note->arena, &manifest, err))
      return false;
  char *rest = NULL, *urls = class_path_attribute(manifest, note->arena);
  const char *url = strtok_r(urls, " \t", &rest);
  buffer_add(note, &(uint8_t){url && names.count == 1}, 1);
  for (; url; url = strtok_r(NULL, " \t", &rest)) {
    const char *path = path_of_url(url, note->arena);
    if (path)
      add_text(note, path);
  }
  return true;
}

// For each file and folder, its digest and its terminated name.
static bool note_files(Archive *jar, TextList names, Buffer *note, Error *err) {
  bool ok = true;
  archive_list_folders(jar, note->arena, &names);
  for (size_t i = 0; ok && i < names.count; i++) {
    Arena *scratch = arena_new();
    Bytes content = {0};
    ok = archive_read(jar, names.items[i], scratch, &content, err);
    Digest digest = strcasecmp(names.items[i], MANIFEST) == 0
                        ? suite_jar_digest_manifest(content, scratch)
                        : digest_of(content);
    buffer_add(note, &digest, sizeof digest);
    add_text(note, names.items[i]);
    arena_free(scratch);
  }
  return ok;
}

static bool recall(FileCache *files, const char *path, Digest digest, const char *topic,
                   NoteMaker *make, Arena *arena, Bytes *out, Error *err) {
  *out = file_cache_get_note(files, digest, topic, arena);
  if (out->data)
    return true;
  Arena *scratch = arena_new();
  Buffer note = {.arena = scratch};
  Archive *jar = NULL;
  TextList names = {0};
  Digest after;
  bool ok = archive_open(path, scratch, &jar, err) && archive_list(jar, "", scratch, &names, err) &&
            make(jar, names, &note, err) && file_cache_digest(files, path, &after, err) &&
            (digest_equal(digest, after) ||
             error_set(err, ERROR_STALE, "'%s' changed while it was read", path));
  if (ok) {
    *out = bytes_copy(arena, note.data, note.size);
    file_cache_put_note(files, digest, topic, *out);
  }
  arena_free(scratch);
  return ok;
}

bool suite_jar_links(FileCache *files, const char *path, Digest digest, Arena *arena, JarLinks *out,
                     Error *err) {
  Bytes note;
  if (!recall(files, path, digest, "jar.links", note_links, arena, &note, err))
    return false;
  *out = (JarLinks){.links_only = note.size && note.data[0]};
  for (size_t at = 1; at < note.size;) {
    const char *link = (const char *)note.data + at;
    LIST_PUSH(arena, &out->class_path, link);
    at += strlen(link) + 1;
  }
  return true;
}

bool suite_jar_files(FileCache *files, const char *path, Digest digest, Arena *arena,
                     JarFileList *out, Error *err) {
  Bytes note;
  if (!recall(files, path, digest, "jar.files", note_files, arena, &note, err))
    return false;
  *out = (JarFileList){0};
  for (size_t at = 0; at < note.size;) {
    JarFile file = {.name = (const char *)note.data + at + sizeof(Digest)};
    memcpy(&file.digest, note.data + at, sizeof(Digest));
    LIST_PUSH(arena, out, file);
    at += sizeof(Digest) + strlen(file.name) + 1;
  }
  return true;
}
