#include "select/suite/origin.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "select/build/xml.h"
#include "select/suite/layout.h"

enum { MODULE_DEPTH_LIMIT = 6 };

// A file of a Maven repository: REPOSITORY/GROUP/ARTIFACT/VERSION/ARTIFACT-VERSION.jar.
typedef struct Artifact {
  const char *group_folder, *name;
} Artifact;

static const char *maven_classes(const char *target, const char *jar, Arena *arena) {
  return path_join(arena, target, text_ends_with(jar, "-tests.jar") ? "test-classes" : "classes");
}

static bool file_has(const char *path, const char *text, Arena *arena) {
  Bytes content;
  Error ignored;
  return file_read(path, arena, &content, &ignored) &&
         memmem(content.data, content.size, text, strlen(text));
}

// A release that was downloaded is a library, even if it is an earlier one of this project.
static bool may_be_installed(const char *jar, Arena *arena) {
  const char *folder = path_parent(arena, jar);
  return text_ends_with(folder, "-SNAPSHOT") ||
         file_has(path_join(arena, folder, "_remote.repositories"),
                  text_format(arena, "%s>=", path_name(jar)), arena);
}

static bool builds(const char *folder, Artifact artifact, Arena *arena) {
  const char *pom = path_join(arena, folder, "pom.xml");
  ElementList elements = {0};
  Error ignored;
  if (!file_has(pom, artifact.name, arena) || !xml_read(pom, arena, &elements, &ignored))
    return false;
  const Element *root = elements.items[0];
  const char *group = xml_text(root, "groupId");
  if (!group)
    group = xml_text(xml_child(root, "parent"), "groupId");
  return group && text_equal(xml_text(root, "artifactId"), artifact.name) &&
         text_ends_with(artifact.group_folder,
                        text_format(arena, "/%s", text_replace(arena, group, ".", "/")));
}

static bool may_hold_modules(const char *name) {
  return *name != '.' && !text_equal(name, "src") && !text_equal(name, "target") &&
         !text_equal(name, "node_modules");
}

// The poms' own lists would miss a module whose aggregator lies beside it.
static const char *find_module(const char *folder, Artifact artifact, int depth, Arena *arena) {
  if (builds(folder, artifact, arena))
    return folder;
  TextList names = {0};
  Error ignored;
  if (depth == MODULE_DEPTH_LIMIT || !folder_list(folder, arena, &names, &ignored))
    return NULL;
  LIST_EACH (name, names) {
    const char *below = path_join(arena, folder, *name);
    const char *found = may_hold_modules(*name) && folder_exists(below)
                            ? find_module(below, artifact, depth + 1, arena)
                            : NULL;
    if (found)
      return found;
  }
  return NULL;
}

static const char *origin_of_installed(const Project *project, const char *jar, Arena *arena) {
  const char *versions = path_parent(arena, path_parent(arena, jar));
  Artifact artifact = {path_parent(arena, versions), path_name(versions)};
  if (!text_starts_with(path_name(jar), artifact.name) || !may_be_installed(jar, arena))
    return NULL;
  Arena *scratch = arena_new();
  const char *module = find_module(project->root, artifact, 0, scratch);
  const char *target = module ? path_join(arena, module, "target") : NULL;
  arena_free(scratch);
  return target ? maven_classes(target, jar, arena) : NULL;
}

// Deeper down, as in target/dependency, lie copies of third-party jars.
const char *origin_of_jar(const Project *project, const char *jar, Arena *arena) {
  const char *folder = path_parent(arena, jar);
  const char *inside = path_inside(folder, project->root);
  if (inside && text_equal(path_name(inside), "target"))
    return maven_classes(folder, jar, arena);
  if ((inside && text_ends_with(folder, "/build/libs")) || layout_is_gradle_jar(jar, arena))
    return jar;
  return origin_of_installed(project, jar, arena);
}
