// jar.h: what a snapshot needs to know of a jar. A jar is opened only if its digest is new.
#pragma once

#include "base/list.h"
#include "select/suite/files.h"

typedef struct JarLinks {
  TextList class_path; // From the manifest, with URL escapes undone. Relative to the jar's folder.
  bool links_only;     // The jar has nothing but a manifest with a Class-Path.
} JarLinks;

bool suite_jar_links(FileCache *files, const char *path, Digest digest, Arena *arena, JarLinks *out,
                     Error *err);

Digest suite_jar_digest_manifest(Bytes manifest, Arena *arena); // Less its build stamps.

typedef struct JarFile {
  const char *name;
  Digest digest; // Of a manifest, less its build stamps.
} JarFile;
typedef LIST(JarFile) JarFileList;

bool suite_jar_is_manifest(const JarFile *file);
bool suite_jar_is_bare_manifest(const JarFile *file, Arena *arena); // It has only build stamps.

// Sorted by name. Entries for folders are among them.
bool suite_jar_files(FileCache *files, const char *path, Digest digest, Arena *arena,
                     JarFileList *out, Error *err);
