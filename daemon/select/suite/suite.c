#include "select/suite/suite.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "classfile/libraries.h"
#include "select/suite/launch.h"
#include "select/suite/recall.h"
#include "select/suite/snapshot.h"
#include "store/sharing.h"

enum { ATTEMPTS = 3 }; // For a snapshot of files that are being written.

static Suite *suite_new(Store *store, FileCache *files, const Project *project, Arena *arena) {
  Suite *suite = ARENA_NEW(arena, Suite);
  *suite = (Suite){.project = project, .store = store, .blobs.store = store, .files = files};
  return suite;
}

// The caller frees the survey's arena.
static Survey survey_new(const Suite *suite, Error *err) {
  return (Survey){.store = suite->store,
                  .files = suite->files,
                  .project = suite->project,
                  .arena = arena_new(),
                  .err = err};
}

Digest suite_id(const Project *project, const char *name) {
  return store_suite_id(project->id, name);
}

bool suite_resolve_class_path(FileCache *files, const Project *project, const Winnow__Jvm *jvm,
                              Arena *arena, TextList *out, Error *err) {
  Survey survey = {.files = files, .project = project, .arena = arena, .err = err};
  if (!survey_class_path(&survey, jvm))
    return false;
  LIST_EACH (root, survey.roots)
    LIST_PUSH(arena, out, root->path);
  return true;
}

static Module module_of(const Project *project, const Root *root, Arena *arena) {
  Module module = {.place = text_copy(arena, project_relative(project, root->path, arena)),
                   .origin = text_copy(arena, project_relative(project, root->origin, arena)),
                   .is_jar = root->kind == ROOT_PROJECT_JAR,
                   .digest = root->state.digest};
  LIST_EACH (file, root->files)
    table_put(arena, &module.entries, file->name, arena_copy(arena, &file->digest, sizeof(Digest)));
  return module;
}

static void name_by_launch(Suite *suite, const Winnow__Launch *launch) {
  suite->launch = launch;
  suite->name = launch->suite_name;
  suite->id = suite_id(suite->project, suite->name);
  suite->java_home = launch->jvm->java_home;
}

static bool shares_most_classes(const void *program, const Winnow__Snapshot *snapshot) {
  size_t shared = 0;
  for (size_t i = 0; i < snapshot->n_classes; i++)
    shared += program_entry(program, snapshot->classes[i]->name) != NULL;
  return 2 * shared > snapshot->n_classes;
}

// To take another project's records is no risk: each is judged by how its snapshot differs.
static bool join_imports(const Suite *suite, Error *err) {
  Digest project = suite->project->id;
  return store_note_suite(suite->store, project, suite->name, err) &&
         store_adopt_projects(suite->store, project, suite->name, shares_most_classes,
                              suite->program, err);
}

// The class path is known.
static bool survey_files(Survey *survey) {
  if (!survey_scan_classes(survey))
    return false;
  survey_scan_sources(survey);
  if (recall_survey(survey))
    return true;
  if (!survey_classes(survey))
    return false;
  survey_sources(survey);
  return true;
}

static bool fill(Suite *suite, Survey *survey, const Winnow__Launch *launch, bool may_pass,
                 Arena *arena) {
  if (!snapshot_take(survey, launch, may_pass, arena, suite))
    return false;
  name_by_launch(suite, launch);
  LIST_EACH (root, survey->roots) {
    TextList *paths = root_is_project(root) ? &suite->project_roots : &suite->library_jars;
    if (root->kind != ROOT_MISSING)
      LIST_PUSH(arena, paths, text_copy(arena, root->path));
    if (root_is_project(root))
      LIST_PUSH(arena, &suite->modules, module_of(suite->project, root, arena));
    suite->layout = hash_number(suite->layout, root->tree.shape);
  }
  libraries_attach(suite->program, suite->java_home, suite->library_jars);
  return join_imports(suite, survey->err);
}

static bool open_once(Suite *suite, Survey *survey, const Winnow__Jvm *jvm,
                      const Winnow__Caller *caller, Arena *arena) {
  if (!survey_class_path(survey, jvm) || !survey_files(survey))
    return false;
  Winnow__Launch *launch = launch_describe(survey, jvm, caller, arena);
  if (!fill(suite, survey, launch, false, arena))
    return false;
  launch->snapshot = field_of_bytes(arena, digest_bytes(&suite->snapshot_id));
  LIST_EACH (source, survey->other_sources) {
    const char *path = project_relative(suite->project, (*source)->path, survey->arena);
    MESSAGE_PUSH(arena, launch, other_sources,
                 launch_setting(arena, path, digest_bytes(&(*source)->state.digest)));
  }
  return store_put_launch(suite->store, suite->project->root, launch, survey->err);
}

bool suite_open(Store *store, FileCache *files, const Project *project, const Winnow__Jvm *jvm,
                const Winnow__Caller *caller, Arena *arena, Suite **out, Error *err) {
  if (!jvm || *jvm->folder != '/')
    return error_set(err, ERROR_BAD_INPUT, "the JVM did not give the full path of its folder");
  for (int attempt = 1;; attempt++) {
    Suite *suite = suite_new(store, files, project, arena);
    suite->variables = launch_digest_values(project, jvm->variables, jvm->n_variables, arena);
    suite->properties = launch_digest_values(project, jvm->properties, jvm->n_properties, arena);
    Survey survey = survey_new(suite, err);
    bool ok = open_once(suite, &survey, jvm, caller, arena);
    arena_free(survey.arena);
    if (ok)
      *out = suite;
    if (ok || err->kind != ERROR_STALE || attempt == ATTEMPTS)
      return ok;
  }
}

static bool survey_again(Survey *survey, const Winnow__Launch *launch) {
  for (size_t i = 0; i < launch->n_project_roots; i++) {
    const char *root = launch->project_roots[i];
    if (!folder_exists(root) && !file_exists(root))
      return error_set(survey->err, ERROR_STALE, "'%s' is gone; build first",
                       project_relative(survey->project, root, survey->arena));
  }
  if (!survey_class_path(survey, launch->jvm))
    return false;
  survey->suite_name = launch->suite_name;
  return survey_files(survey);
}

static bool survey_and_fill(Suite *suite, Survey *survey, const Winnow__Launch *launch,
                            bool may_pass, Arena *arena) {
  if (!survey_again(survey, launch))
    return false;
  const Winnow__Jvm *jvm = launch->jvm;
  suite->variables = launch_digests(jvm->variables, jvm->n_variables, arena);
  suite->properties = launch_digests(jvm->properties, jvm->n_properties, arena);
  return survey_check_built(survey, launch) && fill(suite, survey, launch, may_pass, arena);
}

static bool reopen(Suite *suite, const Winnow__Launch *launch, const Winnow__Caller *caller,
                   bool may_pass, Arena *arena, Suite **out, Error *err) {
  if (!launch->jvm)
    return error_set(err, ERROR_STORE, "the stored launch of '%s' has no JVM", launch->suite_name);
  launch = launch_update(message_copy(arena, launch), suite->project, caller, arena);
  Survey survey = survey_new(suite, err);
  bool ok = survey_and_fill(suite, &survey, launch, may_pass, arena);
  arena_free(survey.arena);
  if (ok)
    *out = suite;
  return ok;
}

bool suite_reopen(Store *store, FileCache *files, const Project *project,
                  const Winnow__Launch *launch, const Winnow__Caller *caller, Arena *arena,
                  Suite **out, Error *err) {
  return reopen(suite_new(store, files, project, arena), launch, caller, false, arena, out, err);
}

bool suite_glance(Store *store, FileCache *files, const Project *project,
                  const Winnow__Launch *launch, const Winnow__Caller *caller, Arena *arena,
                  Suite **out, Error *err) {
  return reopen(suite_new(store, files, project, arena), launch, caller, true, arena, out, err);
}

static const char *class_difference(const Winnow__Snapshot *snapshot, const Survey *survey) {
  Arena *arena = survey->arena;
  for (size_t i = 0; i < snapshot->n_classes || i < survey->classes.count; i++) {
    const Winnow__SnapshotClass *before = i < snapshot->n_classes ? snapshot->classes[i] : NULL;
    const ClassFile *now = i < survey->classes.count ? &survey->classes.items[i] : NULL;
    if (before && (!now || strcmp(before->name, now->name) < 0))
      return text_format(arena, "'%s.class' is gone", before->name);
    if (!now)
      break;
    bool is_new = !before || !text_equal(before->name, now->name);
    if (is_new || !bytes_equal(bytes_of_field(before->digest), digest_bytes(&now->state.digest)))
      return text_format(arena, "'%s/%s.class' %s",
                         project_relative(survey->project, now->root->path, arena), now->name,
                         is_new ? "is new" : "changed");
  }
  return NULL;
}

// The values of facts about a jar's entries are those of the snapshot's time.
static const char *jar_difference(const Suite *suite, const Survey *survey) {
  LIST_EACH (root, survey->roots) {
    const char *place = project_relative(survey->project, root->path, survey->arena);
    LIST_EACH (module, suite->modules)
      if (text_equal(module->place, place) && !digest_equal(module->digest, root->state.digest))
        return text_format(survey->arena, "'%s' changed", place);
  }
  return NULL;
}

static bool check_unchanged(const Suite *suite, Survey *survey) {
  PartList parts = {0};
  if (!survey_again(survey, suite->launch) ||
      !survey_environment(survey, suite->launch, survey->arena, &parts))
    return false;
  const char *difference = class_difference(suite->snapshot, survey);
  if (!difference)
    difference = jar_difference(suite, survey);
  if (!difference)
    difference =
        environment_difference(snapshot_environment(suite->snapshot), parts, survey->arena);
  return !difference ||
         error_set(survey->err, ERROR_STALE, "%s since the tests started", difference);
}

bool suite_check_unchanged(const Suite *suite, Error *err) {
  Survey survey = survey_new(suite, err);
  bool ok = check_unchanged(suite, &survey);
  arena_free(survey.arena);
  if (!ok)
    err->kind = ERROR_STALE; // What cannot be read now could be read for the snapshot.
  return ok;
}

static bool load_snapshot(const Suite *suite, Digest id, Arena *arena,
                          const Winnow__Snapshot **snapshot, Program **program, Error *err) {
  const Image *image;
  if (!image_load(suite->store, id, suite->base, arena, &image, err))
    return false;
  *snapshot = image->snapshot;
  *program = image_program(image, &suite->blobs, arena);
  return true;
}

bool suite_load_snapshot(const Suite *suite, Digest id, Arena *arena,
                         const Winnow__Snapshot **snapshot, Program **program, Error *err) {
  if (!load_snapshot(suite, id, arena, snapshot, program, err))
    return false;
  (*program)->find_in_libraries = suite->program->find_in_libraries;
  (*program)->libraries = suite->program->libraries;
  return true;
}

bool suite_recall(Store *store, const Project *project, const Winnow__Launch *launch, Arena *arena,
                  Suite **out, Error *err) {
  Suite *suite = suite_new(store, NULL, project, arena);
  if (!launch->jvm || !digest_from_bytes(bytes_of_field(launch->snapshot), &suite->snapshot_id))
    return error_set(err, ERROR_STORE, "the stored launch of '%s' is damaged", launch->suite_name);
  if (!load_snapshot(suite, suite->snapshot_id, arena, &suite->snapshot, &suite->program, err))
    return false;
  name_by_launch(suite, launch);
  for (size_t i = 0; i < launch->n_project_roots; i++)
    LIST_PUSH(arena, &suite->project_roots, launch->project_roots[i]);
  for (size_t i = 0; i < launch->jvm->n_class_path; i++)
    if (!text_list_has(&suite->project_roots, launch->jvm->class_path[i]))
      LIST_PUSH(arena, &suite->library_jars, launch->jvm->class_path[i]);
  libraries_attach(suite->program, suite->java_home, suite->library_jars);
  *out = suite;
  return true;
}

const char *suite_environment_difference(const Suite *suite, const Winnow__Snapshot *earlier,
                                         Arena *arena) {
  return environment_difference(snapshot_environment(earlier),
                                snapshot_environment(suite->snapshot), arena);
}
