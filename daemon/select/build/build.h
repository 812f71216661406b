// build.h: the files that may decide how a checkout's test JVMs are started: their class path,
// flags and JDK. No build tool is asked, so more may count than matter.
#pragma once

#include "base/bytes.h"
#include "protocol.pb-c.h"
#include "select/build/pom.h"

// Begins what `winnow select` writes, which is no part of the build wherever it is put.
#define FILTER_HEADING "Written by winnow select"

typedef enum BuildFileKind {
  BUILD_POM,
  BUILD_RELEASED_POM, // Never changes, and may not have been fetched yet.
  BUILD_SCRIPT,       // Gradle's own code, or a version catalog.
  BUILD_SETTINGS,
  BUILD_WRAPPER,
} BuildFileKind;

typedef struct BuildFile {
  const char *path;
  BuildFileKind kind;
  Bytes content; // Terminated.
} BuildFile;

typedef struct Build {
  const char *root;
  const Winnow__Caller *caller;
  LIST(BuildFile) files;
  Poms poms;
  bool has_gradle;
  TextList modules;         // The folders that have a `src`, `target` or `build`.
  bool reads_any_variable;  // Some script does not spell out which it reads.
  const char *open_version; // The first file that leaves a dependency's version open, or NULL.
  const char *doubt;        // Why some files may be missing, or NULL.
} Build;

const Build *build_find(const char *root, const Winnow__Caller *caller, Arena *arena);

// A path as it is shown to people.
const char *build_show(const Build *build, const char *path);

bool build_file_matches(const BuildFile *file, const char *expression); // An extended one.

// The first file in which an extended regular expression matches, or NULL. `kinds` has a bit for
// each BuildFileKind.
const BuildFile *build_search(const Build *build, unsigned kinds, const char *expression);
