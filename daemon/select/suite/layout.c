#include "select/suite/layout.h"

#include "base/file.h"
#include "base/text.h"

static const char *const LANGUAGES[] = {"java", "kotlin", "groovy", "scala"};
const char *const LAYOUT_SOURCE_SUFFIXES[] = {".java", ".kt", ".groovy", ".scala", NULL};

typedef struct Folders {
  Arena *arena;
  TextList list;
} Folders;

static void add(Folders *folders, const char *parent, const char *name) {
  const char *path = path_join(folders->arena, parent, name);
  if (folder_exists(path))
    LIST_PUSH(folders->arena, &folders->list, path);
}

// Adds `parent`/ANY/`name`.
static void add_in_each(Folders *folders, const char *parent, const char *name) {
  TextList children = {0};
  Error ignored;
  if (folder_list(parent, folders->arena, &children, &ignored))
    LIST_EACH (child, children)
      add(folders, path_join(folders->arena, parent, *child), name);
}

static void add_source_set(Folders *folders, const char *module, const char *set) {
  for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++)
    add(folders, module, text_format(folders->arena, "src/%s/%s", set, LANGUAGES[i]));
}

static void add_maven(Folders *folders, const char *target, bool of_tests) {
  Arena *arena = folders->arena;
  add_source_set(folders, path_parent(arena, target), of_tests ? "test" : "main");
  const char *generated =
      path_join(arena, target, of_tests ? "generated-test-sources" : "generated-sources");
  add_in_each(folders, generated, "java");
  add_in_each(folders, generated, ".");
  add(folders, generated, ".");
}

static void add_gradle(Folders *folders, const char *build, const char *set) {
  Arena *arena = folders->arena;
  const char *java = text_format(arena, "java/%s", set);
  add_source_set(folders, path_parent(arena, build), set);
  add_in_each(folders, path_join(arena, build, "generated/sources"), java);
  add_in_each(folders, path_join(arena, build, "generated/source"),
              text_format(arena, "%s/java", set));
  add_in_each(folders, path_join(arena, build, "generated/source"), set);
}

// For javac called by hand, Ant or an IDE: the nearest `src` in the project.
static void add_nearest(Folders *folders, const char *classes, const char *project_root) {
  Arena *arena = folders->arena;
  const char *module = path_inside(classes, project_root) ? classes : project_root;
  while (!text_equal(module, project_root) && !folder_exists(path_join(arena, module, "src")))
    module = path_parent(arena, module);
  add_source_set(folders, module, "main");
  add_source_set(folders, module, "test");
  if (folders->list.count)
    return;
  add(folders, module, "src");
  add(folders, module, "test");
}

// A build may move its folder; Gradle's compile and jar tasks always leave these two in it.
static bool is_gradle_build(const char *folder, Arena *arena) {
  return folder_exists(path_join(arena, folder, "classes")) &&
         folder_exists(path_join(arena, folder, "tmp"));
}

static const char *gradle_set_of_jar(const char *jar) {
  if (text_ends_with(jar, "-test-fixtures.jar"))
    return "testFixtures";
  return text_ends_with(jar, "-tests.jar") || text_ends_with(jar, "-test.jar") ? "test" : "main";
}

TextList layout_source_folders(const char *classes, const char *project_root, Arena *arena) {
  Folders folders = {.arena = arena};
  const char *name = path_name(classes), *parent = path_parent(arena, classes);
  const char *grandparent = path_parent(arena, parent);
  if (text_ends_with(parent, "/target"))
    add_maven(&folders, parent,
              text_equal(name, "test-classes") || text_ends_with(name, "-tests.jar"));
  else if (text_ends_with(grandparent, "/classes"))
    add_gradle(&folders, path_parent(arena, grandparent), name);
  else if (text_ends_with(parent, "/libs"))
    add_gradle(&folders, grandparent, gradle_set_of_jar(name));
  if (!folders.list.count)
    add_nearest(&folders, classes, project_root);
  return folders.list;
}

bool layout_is_source(const char *file) {
  for (const char *const *suffix = LAYOUT_SOURCE_SUFFIXES; *suffix; suffix++)
    if (text_ends_with(file, *suffix))
      return true;
  return false;
}

bool layout_is_gradle_jar(const char *jar, Arena *arena) {
  const char *folder = path_parent(arena, jar);
  return text_ends_with(folder, "/libs") && is_gradle_build(path_parent(arena, folder), arena);
}

const char *layout_gradle_version(const char *jar, Arena *arena) {
  if (!text_ends_with(jar, "/workerMain/gradle-worker.jar"))
    return NULL;
  return path_name(path_parent(arena, path_parent(arena, jar)));
}
