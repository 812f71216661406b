// classes.h: a version's class files, loose or in jars, each known by the name inside it.
#pragma once

#include "select/compare/version.h"
#include "source/sources.h"

typedef struct ClassFile {
  const char *path; // Inside the version: `lib/a.jar!/shop/Cart.class`.
  const char *version_name;
  Bytes bytes;
  const Version *unread_in; // Set in place of the bytes, for a file that was known by its digest.
  ProgramEntry entry;       // Without its class.
  int64_t time;             // Of the file or its jar; see version_file_time().
  bool in_jar;              // Of a folder.
  const SourceFile *source; // See compare_built.h.
} ClassFile;

typedef LIST(ClassFile *) ClassFileList;

// Reads the binaries that version_list_binaries() gave. One that is damaged is an error, unless the
// other version has the very same file.
bool compare_load_classes(const Version *const versions[2], const VersionFileList binaries[2],
                          Arena *arena, ClassFileList out[2], Error *err);

// Fills two programs, and checks the code of the classes that differ.
bool compare_fill_programs(const ClassFileList classes[2], Program *const programs[2], Error *err);
