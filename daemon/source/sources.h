// sources.h: two versions of a project's Java files, as programs of ORIGIN_SOURCE.
#pragma once

#include "model/program.h"
#include "source/skim.h"

typedef struct SourceFile {
  const char *path; // As it is shown to people.
  SourceText text;
  Skim skim;
  uint64_t hash; // Of the text and the file's name, but not its folder.
} SourceFile;

typedef LIST(const SourceFile *) SourceFileList;

// `seen` remembers files, so that one which both versions have is decoded and kept once.
const SourceFile *source_file_new(const char *path, Bytes raw, Table *seen, Arena *arena);

// Adds the classes of each version to its program, which has its libraries by now. The two are read
// together since each tells what the other's imports mean, and which files need no parsing.
//
// A file that does not parse is an error unless both versions have it; its classes then have no
// members. The programs share an arena, and the files live as long as that.
bool sources_load(SourceFileList old_files, SourceFileList new_files, Program *before,
                  Program *after, Error *err);

// The same for one version alone, which parses no file until its class is asked for.
void sources_load_one(SourceFileList files, Program *program);

// The index by which the names in such a program's files are resolved; see resolve.h.
struct Index *sources_index(const Program *program);
