// The environment of a snapshot; see docs/formats.md.
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/config/pattern.h"
#include "select/suite/layout.h"
#include "select/suite/survey.h"

typedef struct Environment {
  Survey *survey;
  Arena *arena; // Of the parts.
  PartList *parts;
} Environment;

void environment_add(Arena *arena, PartList *parts, const char *name, Digest digest) {
  Winnow__EnvironmentPart *part = MESSAGE_NEW(arena, environment_part);
  part->name = text_copy(arena, name);
  part->digest = field_of_bytes(arena, digest_bytes(&digest));
  LIST_PUSH(arena, parts, part);
}

static void add(const Environment *environment, const char *kind, const char *name, Digest digest) {
  environment_add(environment->arena, environment->parts,
                  text_format(environment->survey->arena, "%s %s", kind, name), digest);
}

static void add_named(Digester *digester, const char *name, Bytes value) {
  digester_add(digester, (Bytes){(const uint8_t *)name, strlen(name) + 1});
  digester_add(digester, value);
}

static Bytes content_value(const Survey *survey, const char *path) {
  return file_cache_value(survey->files, WINNOW__FACT__KIND__FILE_CONTENT, path, survey->arena);
}

// `path` is a file, a folder or nothing.
static bool digest_tree(Survey *survey, const char *path, Digest *out) {
  TextList files = {0};
  if (folder_exists(path) && !folder_find(path, "", survey->arena, &files, survey->err))
    return false;
  Digester *digester = digester_new();
  digester_add(digester, content_value(survey, path));
  LIST_EACH (file, files)
    add_named(digester, *file, content_value(survey, path_join(survey->arena, path, *file)));
  *out = digester_finish(digester);
  return true;
}

static bool add_jvm_files(const Environment *environment, const Winnow__Launch *launch) {
  Survey *survey = environment->survey;
  // The platform tells the JDK too, but cannot notice an upgrade when no JVM is started.
  const char *release = path_join(survey->arena, launch->jvm->java_home, "release");
  if (*release == '/')
    add(environment, "the JDK's", "release", digest_of(content_value(survey, release)));
  for (size_t i = 0; i < launch->n_flag_files; i++) {
    const Winnow__Setting *flag = launch->flag_files[i];
    const char *path = text_slice(survey->arena, (const char *)flag->value.data, flag->value.len);
    Digest digest;
    if (!digest_tree(survey, path, &digest))
      return false;
    add(environment, "the code named by", flag->key, digest);
  }
  return true;
}

static Digest digest_resources(const Survey *survey, const Root *jar) {
  const char *shown = project_relative(survey->project, jar->path, survey->arena);
  Digester *digester = digester_new();
  LIST_EACH (file, jar->resources)
    if (!text_starts_with(file->name, "META-INF/maven/") &&
        !config_ignores_file(survey->project->config,
                             text_format(survey->arena, "%s/%s", shown, file->name)))
      add_named(digester, file->name, digest_bytes(&file->digest));
  return digester_finish(digester);
}

static void add_library(const Environment *environment, const Root *jar) {
  const char *gradle = layout_gradle_version(jar->path, environment->survey->arena);
  if (gradle)
    add(environment, "the version of", "Gradle", digest_of(bytes_of_text(gradle)));
  else
    add(environment, "the jar", path_name(jar->path), jar->state.digest);
}

static void add_class_path(const Environment *environment) {
  const Survey *survey = environment->survey;
  Digester *order = digester_new();
  LIST_EACH (root, survey->roots) {
    if (root->kind == ROOT_LIBRARY) {
      add_library(environment, root);
      add_named(order, "", bytes_of_text(""));
    }
    if (!root_is_project(root))
      continue;
    const char *shown = project_relative(survey->project, root->origin, survey->arena);
    add_named(order, shown, bytes_of_text(""));
    if (root->is_module)
      add(environment, "the module declaration in", shown, root->module_info);
    if (root->resources.count > 0)
      add(environment, "the set of resources in", shown, digest_resources(survey, root));
  }
  add(environment, "the order of", "the class path", digester_finish(order));
}

static bool add_extra_inputs(const Environment *environment) {
  Survey *survey = environment->survey;
  const Project *project = survey->project;
  TextList patterns = config_extra_inputs(project->config), paths = {0}, names = {0};
  LIST_EACH (pattern, patterns)
    if (!pattern_find_files(*pattern, project->root, survey->arena, &paths, survey->err))
      return false;
  Table seen = {0};
  LIST_EACH (path, paths)
    if (table_add(survey->arena, &seen, *path))
      LIST_PUSH(survey->arena, &names, project_relative(project, *path, survey->arena));
  text_list_sort(&names);
  LIST_EACH (name, names) {
    Digest digest;
    const char *path = path_join(survey->arena, project->root, *name);
    if (!file_cache_digest(survey->files, path, &digest, survey->err))
      return false;
    add(environment, "the input", *name, digest);
  }
  return true;
}

bool survey_environment(Survey *survey, const Winnow__Launch *launch, Arena *arena, PartList *out) {
  Environment environment = {survey, arena, out};
  for (size_t i = 0; i < launch->n_fixed_environment; i++)
    LIST_PUSH(arena, out, launch->fixed_environment[i]);
  if (!add_jvm_files(&environment, launch))
    return false;
  add_class_path(&environment);
  return add_extra_inputs(&environment);
}

static bool part_equal(const Winnow__EnvironmentPart *a, const Winnow__EnvironmentPart *b) {
  return text_equal(a->name, b->name) &&
         bytes_equal(bytes_of_field(a->digest), bytes_of_field(b->digest));
}

// Returns the name of the first of `parts` that none of `others` has, or NULL.
static const char *first_extra(PartList parts, PartList others, Arena *arena) {
  Table names = {0};
  LIST_EACH (other, others)
    table_add(arena, &names, (*other)->name);
  LIST_EACH (part, parts)
    if (!table_has(&names, (*part)->name))
      return (*part)->name;
  return NULL;
}

const char *environment_difference(PartList before, PartList after, Arena *arena) {
  size_t same = 0;
  while (same < before.count && same < after.count &&
         part_equal(before.items[same], after.items[same]))
    same++;
  if (same == before.count && same == after.count)
    return NULL;
  const char *added = first_extra(after, before, arena);
  if (added)
    return text_format(arena, "%s is new", added);
  const char *removed = first_extra(before, after, arena);
  if (removed)
    return text_format(arena, "%s is gone", removed);
  if (same < before.count && same < after.count &&
      text_equal(before.items[same]->name, after.items[same]->name))
    return text_format(arena, "%s changed", after.items[same]->name);
  return "the order of the class path changed";
}
