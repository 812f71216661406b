// survey.h: one look at a suite on disk, and the steps that take it, in their order. Private
// to the suite_* files.
#pragma once

#include "classfile/archive.h"
#include "select/suite/jar.h"
#include "select/suite/suite.h"

// An entry of the class path.
typedef struct Root {
  const char *path;   // Real.
  const char *origin; // Of project code; see origin_of_jar(). No two roots have the same.
  enum { ROOT_MISSING, ROOT_LIBRARY, ROOT_FOLDER, ROOT_PROJECT_JAR } kind;
  FileState state;        // Of a jar.
  Archive *archive;       // Once a file had to be read.
  struct timespec newest; // Of its classes.
  Digest module_info;
  bool is_module;
  JarFileList files;     // Of a project jar.
  JarFileList resources; // Those of them that the JVM reads for itself, less the project's classes.
} Root;

typedef struct Source {
  const char *path;
  FileState state;
  enum { SOURCE_FOUND, SOURCE_READ, SOURCE_UNREADABLE } progress;
  bool has_classes;
  struct timespec built; // The newest of its classes; if it has none, of those built beside it.
} Source;

typedef struct ClassFile {
  const char *name;
  Root *root;
  FileState state;
  TextList supertypes;
  const char *source_name; // Without a folder.
  Source *source;          // NULL if none was found.
} ClassFile;

typedef LIST(Winnow__EnvironmentPart *) PartList;

typedef struct Survey {
  Store *store;
  FileCache *files;
  const Project *project;
  Arena *arena;
  Error *err;

  LIST(Root) roots;
  LIST(ClassFile) classes;      // Sorted by name.
  LIST(Source *) other_sources; // That no class came from.

  bool has_module_path;
  const char *suite_name;
  const Table *previous; // See survey_previous_class().
} Survey;

// suite_path.c
bool survey_class_path(Survey *survey, const Winnow__Jvm *jvm); // Also names the suite.
bool root_is_project(const Root *root);

// suite_classes.c
bool survey_classes(Survey *survey);
// Fails with ERROR_STALE unless the content still has the class's digest.
bool survey_read_class(Survey *survey, const ClassFile *class, Arena *arena, Bytes *out,
                       Error *err);
// The class as it was when the suite's JVM last started in this checkout, or NULL.
const Winnow__SnapshotClass *survey_previous_class(Survey *survey, const char *name);

// suite_sources.c
void survey_sources(Survey *survey);
bool survey_check_built(Survey *survey, const Winnow__Launch *launch);
bool time_is_after(struct timespec a, struct timespec b);

// suite_environment.c. The parts live in `arena`.
bool survey_environment(Survey *survey, const Winnow__Launch *launch, Arena *arena, PartList *out);
void environment_add(Arena *arena, PartList *parts, const char *name, Digest digest);
const char *environment_difference(PartList before, PartList after, Arena *arena); // Or NULL.
