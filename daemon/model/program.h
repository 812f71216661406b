// program.h: one version of a project's classes, each read when it is first asked for, with the
// libraries that they stand on. A program is used by one thread at a time.
#pragma once

#include "base/bitset.h"
#include "base/error.h"
#include "base/sparse.h"
#include "base/table.h"
#include "model/class.h"

typedef struct ProgramEntry {
  const char *name;
  Digest digest;           // Equal digests mean equal classes.
  TextList supertypes;     // Direct ones, so that subtypes are found without reading any class.
  const char *source_path; // As it is shown to people; NULL if unknown.
  const Class *class;      // NULL if it is to be read.
} ProgramEntry;

typedef struct Program Program;
struct Program {
  Arena *arena; // Holds everything that the program gives out.
  Origin origin;
  Table entries; // Name to ProgramEntry. Several programs may share it, once it is complete.

  // Reads an entry that came without its class.
  bool (*read)(Program *program, const ProgramEntry *entry, const Class **out, Error *err);
  void *reader;
  // Finds a class of a third-party jar or the JDK, or returns NULL. May itself be NULL.
  const Class *(*find_in_libraries)(void *libraries, const char *name);
  void *libraries;

  // A class that cannot be read looks absent and sets these. Whoever draws a conclusion from the
  // program checks program_check() afterwards.
  bool failed;
  Error failure;

  // If set, it gets the place in `entries` of each that is asked for by name.
  Bitset *consulted;

  Sparse classes;  // Those that have been read, by their places.
  Table subtypes;  // Filled by program_index_subtypes().
  bool is_shallow; // It has passed program_check_depth().
};

Program *program_new(Arena *arena, Origin origin);

// As on a class path, the first class of a name wins: for a later one these return NULL.
ProgramEntry *program_add(Program *program, ProgramEntry entry);
void program_add_shared(Program *program, const ProgramEntry *entry); // Refers to it.
ProgramEntry *program_add_class(Program *program, const Class *class, Digest digest);

const ProgramEntry *program_entry(const Program *program, const char *name); // Or NULL.
const Class *program_class(Program *program, const char *name);              // Of the project.
const Class *program_find(Program *program, const char *name); // Of the project or a library.
bool program_check(const Program *program, Error *err);

// Fails if a class has more than HIERARCHY_LIMIT levels of project classes above it. Walks of the
// hierarchy recurse, so this comes first.
enum { HIERARCHY_LIMIT = 1000 };
bool program_check_depth(Program *program, Error *err);

// Each adds `name` and, transitively, the project classes above or below it to the set `out`.
void program_supertypes(const Program *program, const char *name, Arena *arena, Table *out);
void program_subtypes(Program *program, const char *name, Arena *arena, Table *out);

// program_subtypes() sees to this itself.
void program_index_subtypes(Program *program);

// The file to show for a class: its source path, or else its package and SourceFile.
const char *program_source_path(Program *program, const Class *class);
