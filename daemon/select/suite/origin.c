#include "select/suite/origin.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "select/suite/layout.h"

enum { MODULE_DEPTH_LIMIT = 6 };

// A file of a Maven repository: REPOSITORY/GROUP/ARTIFACT/VERSION/ARTIFACT-VERSION.jar.
typedef struct Artifact {
  const char *group_folder, *name;
} Artifact;

static const char *maven_classes(const char *target, const char *jar, Arena *arena) {
  return path_join(arena, target, text_ends_with(jar, "-tests.jar") ? "test-classes" : "classes");
}

// Deeper down, as in target/dependency, lie copies of third-party jars.
const char *origin_of_jar(const Project *project, const char *jar, Arena *arena) {
  const char *folder = path_parent(arena, jar);
  const char *inside = path_inside(folder, project->root);
  if (inside && text_equal(path_name(inside), "target"))
    return maven_classes(folder, jar, arena);
  if ((inside && text_ends_with(folder, "/build/libs")) || layout_is_gradle_jar(jar, arena))
    return jar;
  return NULL;
}
