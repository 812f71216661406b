// suite.h: a suite as it is on disk now: its snapshot, and the settings of its JVM.
#pragma once

#include "select/suite/files.h"
#include "select/suite/image.h"
#include "select/suite/project.h"

// A folder or jar of project code. Paths are relative to the project, if they lie in it.
typedef struct Module {
  const char *place;
  const char *origin; // The same in each form: the folder that a jar was packed from.
  bool is_jar;
  Digest digest; // Of a jar.
  Table entries; // Of a jar: name to Digest. Folders end in a slash.
} Module;

typedef struct Suite {
  Digest id;        // Of the project and the name.
  const char *name; // Its first folder of classes, relative to the project: target/test-classes.
  const Project *project;
  const char *java_home;
  TextList project_roots, library_jars; // Real, absolute paths, in class-path order.
  LIST(Module) modules;                 // The same as the project roots.

  Digest snapshot_id;
  const Winnow__Snapshot *snapshot;
  Program *program;
  Table variables, properties; // Key to Digest, by project_digest_value().

  // None of these is set by suite_recall().
  const Image *image, *base; // That of the snapshot, and the one that it shares most with.
  uint64_t outline; // A hash of the snapshot, less the bodies of methods and the text of sources.
  uint64_t layout;  // A hash of which class files each folder has.

  const Winnow__Launch *launch; // What the snapshot was taken from.
  Store *store;
  Blobs blobs;
  FileCache *files;
} Suite;

Digest suite_id(const Project *project, const char *name);

// The real paths that a JVM's class path leads to, missing ones too.
bool suite_resolve_class_path(FileCache *files, const Project *project, const Winnow__Jvm *jvm,
                              Arena *arena, TextList *out, Error *err);

// Takes the snapshot of a starting JVM and stores it, with its classes, sources and launch.
// `caller` is that of the run. A class or jar that cannot be read is an error that names it.
bool suite_open(Store *store, FileCache *files, const Project *project, const Winnow__Jvm *jvm,
                const Winnow__Caller *caller, Arena *arena, Suite **out, Error *err);

// The same for a JVM that would start as `launch` did, but for the variables that `caller` has set
// differently. Fails with ERROR_STALE if classes are missing or older than their sources.
// Whether the build would still start it so is for select/build/state.h to tell.
bool suite_reopen(Store *store, FileCache *files, const Project *project,
                  const Winnow__Launch *launch, const Winnow__Caller *caller, Arena *arena,
                  Suite **out, Error *err);

// The same, but the snapshot may stay out of the store. Its new classes and sources are then only
// in the suite's `blobs`.
bool suite_glance(Store *store, FileCache *files, const Project *project,
                  const Winnow__Launch *launch, const Winnow__Caller *caller, Arena *arena,
                  Suite **out, Error *err);

// The suite as `launch` saw it, from the store alone. It has its snapshot and program, and nothing
// by which to judge inputs.
bool suite_recall(Store *store, const Project *project, const Winnow__Launch *launch, Arena *arena,
                  Suite **out, Error *err);

// Fails with ERROR_STALE, naming the file, if classes or jars differ from the snapshot by now.
bool suite_check_unchanged(const Suite *suite, Error *err);

// Loads a stored snapshot, as a program that stands on the suite's present libraries. It
// shares them with the suite's own program, and must not outlive it.
bool suite_load_snapshot(const Suite *suite, Digest id, Arena *arena,
                         const Winnow__Snapshot **snapshot, Program **program, Error *err);

// Says how an earlier snapshot's environment differs ("the jar lib.jar changed"), or returns NULL.
const char *suite_environment_difference(const Suite *suite, const Winnow__Snapshot *earlier,
                                         Arena *arena);
