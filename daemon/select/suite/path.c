// The class path, as the JVM expands it.
#include "base/file.h"
#include "base/text.h"
#include "select/suite/flags.h"
#include "select/suite/origin.h"
#include "select/suite/survey.h"

typedef struct Expansion {
  Survey *survey;
  Table seen; // Real paths.
} Expansion;

bool root_is_project(const Root *root) {
  return root->kind == ROOT_FOLDER || root->kind == ROOT_PROJECT_JAR;
}

uint32_t root_file_count(const Root *root) {
  return (uint32_t)(root->kind == ROOT_FOLDER ? root->tree.paths.count : root->files.count);
}

const char *root_file_path(const Root *root, uint32_t file) {
  return root->kind == ROOT_FOLDER ? root->tree.paths.items[file] : root->files.items[file].name;
}

FileState root_file_state(const Root *root, uint32_t file) {
  return root->kind == ROOT_FOLDER
             ? root->tree.states[file]
             : (FileState){root->files.items[file].digest, root->state.modified};
}

static bool add_entry(Expansion *expansion, const char *path, bool is_link);

static bool add_file(Expansion *expansion, Root root, const char *named_as) {
  Survey *survey = expansion->survey;
  Arena *arena = survey->arena;
  if (!file_cache_state(survey->files, root.path, &root.state, survey->err))
    return false;
  JarLinks links = {0};
  bool is_jar =
      suite_jar_links(survey->files, root.path, root.state.digest, arena, &links, survey->err);
  // Build tools also put poms and native libraries on the class path.
  if (!is_jar && (text_ends_with(root.path, ".jar") || survey->err->kind == ERROR_STALE))
    return false;
  root.origin = is_jar ? origin_of_jar(survey->project, root.path, arena) : NULL;
  root.kind = root.origin ? ROOT_PROJECT_JAR : ROOT_LIBRARY;
  if (!links.links_only)
    LIST_PUSH(arena, &survey->roots, root);
  LIST_EACH (link, links.class_path)
    if (!add_entry(expansion, path_join(arena, path_parent(arena, named_as), *link), true))
      return false;
  return true;
}

// The JVM resolves the links in an entry of the class path, but not in one that a manifest names.
static bool add_entry(Expansion *expansion, const char *path, bool is_link) {
  Survey *survey = expansion->survey;
  Root root = {.path = path_real(survey->arena, path)};
  if (text_equal(path_name(path), RECORDER_JAR) ||
      !table_add(survey->arena, &expansion->seen, root.path))
    return true;
  if (file_exists(root.path))
    return add_file(expansion, root, is_link ? path : root.path);
  root.origin = root.path;
  root.kind = folder_exists(root.path) ? ROOT_FOLDER : ROOT_MISSING;
  LIST_PUSH(survey->arena, &survey->roots, root);
  return true;
}

static const Root *first_root(const Survey *survey, unsigned kind) {
  LIST_EACH (root, survey->roots)
    if (root->kind == kind)
      return root;
  return NULL;
}

// A jar stands for itself if its folder, or another jar from there, is on the class path too.
static void part_origins(Expansion *expansion) {
  LIST_EACH (root, expansion->survey->roots)
    if (root->kind == ROOT_PROJECT_JAR &&
        !table_add(expansion->survey->arena, &expansion->seen, root->origin))
      root->origin = root->path;
}

static bool has_property(const Winnow__Jvm *jvm, const char *key) {
  for (size_t i = 0; i < jvm->n_properties; i++)
    if (text_equal(jvm->properties[i]->key, key))
      return true;
  return false;
}

bool survey_class_path(Survey *survey, const Winnow__Jvm *jvm) {
  Expansion expansion = {.survey = survey};
  for (size_t i = 0; i < jvm->n_class_path; i++)
    if (!add_entry(&expansion, path_join(survey->arena, jvm->folder, jvm->class_path[i]), false))
      return false;
  part_origins(&expansion);
  survey->has_module_path = has_property(jvm, "jdk.module.path");
  const Root *first = first_root(survey, ROOT_FOLDER);
  if (!first)
    first = first_root(survey, ROOT_PROJECT_JAR);
  if (!first)
    return error_set(survey->err, ERROR_BAD_INPUT,
                     "the class path of the JVM in '%s' has no project classes: no folder, and no "
                     "jar in a 'target' or 'build/libs' folder of '%s'",
                     jvm->folder, survey->project->root);
  survey->suite_name = project_relative(survey->project, first->path, survey->arena);
  return true;
}
