// survey.h: one look at a suite on disk, and the steps that take it, in their order. Private
// to this folder.
#pragma once

#include "classfile/archive.h"
#include "select/suite/jar.h"
#include "select/suite/suite.h"
#include "select/suite/tree.h"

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
  Tree tree;             // Of a folder: its class files.
  Bitset hidden;         // Those of its files whose class an earlier root has too.
  IdList source_folders; // Among the survey's, the likeliest first.
  JarFileList files;     // Of a project jar.
  JarFileList resources; // Those of them that the JVM reads for itself, less the project's classes.
} Root;

typedef struct Source {
  const char *path;
  FileState state;
  uint32_t folder, file; // Its place among the survey's source folders.
  bool has_classes;
  struct timespec built; // The newest of its classes; if it has none, of those built beside it.
} Source;

typedef struct ClassFile {
  const char *name;
  Root *root;
  uint32_t file; // Its place among the root's.
  FileState state;
  TextList supertypes;
  uint64_t outline;        // By class_hash_outline().
  const char *source_name; // Without a folder.
  Source *source;          // NULL if none was found.
} ClassFile;

typedef LIST(Winnow__EnvironmentPart *) PartList;

typedef struct Recalled Recalled;

typedef struct Survey {
  Store *store;
  FileCache *files;
  const Project *project;
  Arena *arena;
  Error *err;

  LIST(Root) roots;
  LIST(Tree) source_folders;
  LIST(ClassFile) classes;      // Sorted by name.
  LIST(Source *) other_sources; // That no class came from.

  bool has_module_path;
  const char *suite_name;
  const Image *previous; // See survey_previous_class().
  bool has_sought_previous;

  // See recall.h.
  const Image *base;        // Of an earlier survey, or NULL.
  const Recalled *recalled; // That survey, if this one was made from it.
  IdList changed;           // The classes that differ from its own, or whose sources do.
} Survey;

// path.c
bool survey_class_path(Survey *survey, const Winnow__Jvm *jvm); // Also names the suite.
bool root_is_project(const Root *root);

// The files of a root of project code, once survey_scan_classes() has found them.
uint32_t root_file_count(const Root *root);
const char *root_file_path(const Root *root, uint32_t file);
FileState root_file_state(const Root *root, uint32_t file);

// classes.c
bool survey_scan_classes(Survey *survey);
bool survey_classes(Survey *survey);
// Fills in the supertypes, outline and source name. The last is NULL if the file holds a class of
// another name, which makes it a mere resource.
bool survey_describe_class(Survey *survey, ClassFile *class);
void survey_add_stray(Survey *survey, Root *root, uint32_t file, bool is_hidden); // It is no class.
// Fails with ERROR_STALE unless the content still has the class's digest.
bool survey_read_class(Survey *survey, const ClassFile *class, Arena *arena, Bytes *out,
                       Error *err);
// The class as it was when the suite's JVM last started in this checkout, or NULL.
const Winnow__SnapshotClass *survey_previous_class(Survey *survey, const char *name);

// sources.c
void survey_scan_sources(Survey *survey);
void survey_sources(Survey *survey);
void source_claim(Source *source, const ClassFile *class);
void survey_add_other_source(Survey *survey, Source *source); // Once all classes are known.
bool survey_check_built(Survey *survey, const Winnow__Launch *launch);
bool time_is_after(struct timespec a, struct timespec b);

// environment.c. The parts live in `arena`.
bool survey_environment(Survey *survey, const Winnow__Launch *launch, Arena *arena, PartList *out);
void environment_add(Arena *arena, PartList *parts, const char *name, Digest digest);
const char *environment_difference(PartList before, PartList after, Arena *arena); // Or NULL.
