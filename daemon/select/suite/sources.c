// The source of each class, and whether the classes are up to date. Sources only explain, so one
// that cannot be read is as one that was not found.
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/suite/launch.h"
#include "select/suite/layout.h"
#include "select/suite/survey.h"

typedef struct Index {
  Survey *survey;
  Table *folders; // For each, from a path in it to its Source.
  Table sources;  // Full path to Source; folders may lie within each other.
} Index;

bool time_is_after(struct timespec a, struct timespec b) {
  return a.tv_sec > b.tv_sec || (a.tv_sec == b.tv_sec && a.tv_nsec > b.tv_nsec);
}

void survey_scan_sources(Survey *survey) {
  Arena *arena = survey->arena;
  Table numbers = {0};
  LIST_EACH (root, survey->roots) {
    if (!root_is_project(root))
      continue;
    TextList paths = layout_source_folders(root->origin, survey->project->root, arena);
    LIST_EACH (path, paths) {
      uint32_t number = table_number(arena, &numbers, bytes_of_text(*path));
      LIST_PUSH(arena, &root->source_folders, number);
      if (number < survey->source_folders.count)
        continue;
      Tree tree = {0};
      Error ignored;
      tree_scan(survey->files, *path, LAYOUT_SOURCE_SUFFIXES, arena, &tree, &ignored);
      LIST_PUSH(arena, &survey->source_folders, tree);
    }
  }
}

static void index_folder(Index *index, uint32_t number) {
  Arena *arena = index->survey->arena;
  const Tree *tree = &index->survey->source_folders.items[number];
  for (uint32_t file = 0; file < tree->paths.count; file++) {
    const char *path = path_join(arena, tree->root, tree->paths.items[file]);
    TableEntry *entry = table_enter(arena, &index->sources, bytes_of_text(path));
    if (!entry->value)
      entry->value = arena_copy(arena, &(Source){path, tree->states[file], number, .file = file},
                                sizeof(Source));
    table_put(arena, &index->folders[number], tree->paths.items[file], entry->value);
  }
}

static bool is_read(const Survey *survey, const Source *source) {
  return survey->source_folders.items[source->folder].is_read[source->file];
}

// Languages other than Java may leave the start of the package out of the path.
static Source *find_source(const Index *index, const ClassFile *class) {
  int package_length = (int)(path_name(class->name) - class->name);
  const char *path =
      text_format(index->survey->arena, "%.*s%s", package_length, class->name, class->source_name);
  for (;; path = strchr(path, '/') + 1) {
    LIST_EACH (folder, class->root->source_folders) {
      Source *source = table_get(&index->folders[*folder], path);
      if (source)
        return is_read(index->survey, source) ? source : NULL;
    }
    if (text_ends_with(path, ".java") || !strchr(path, '/'))
      return NULL;
  }
}

void source_claim(Source *source, const ClassFile *class) {
  if (!source->has_classes || time_is_after(class->state.modified, source->built))
    source->built = class->state.modified;
  source->has_classes = true;
}

void survey_add_other_source(Survey *survey, Source *source) {
  LIST_EACH (root, survey->roots)
    LIST_EACH (folder, root->source_folders) {
      const char *path = survey->source_folders.items[*folder].root;
      if (path && time_is_after(root->newest, source->built) && path_inside(source->path, path))
        source->built = root->newest;
    }
  LIST_PUSH(survey->arena, &survey->other_sources, source);
}

void survey_sources(Survey *survey) {
  Index index = {survey, ARENA_ARRAY(survey->arena, Table, survey->source_folders.count), {0}};
  for (uint32_t number = 0; number < survey->source_folders.count; number++)
    index_folder(&index, number);
  LIST_EACH (class, survey->classes) {
    class->source = find_source(&index, class);
    if (class->source)
      source_claim(class->source, class);
  }
  TABLE_EACH (entry, index.sources) {
    Source *source = entry->value;
    if (!source->has_classes && is_read(survey, source))
      survey_add_other_source(survey, source);
  }
}

static bool holds_digest(ProtobufCBinaryData field, const Digest *digest) {
  return bytes_equal(bytes_of_field(field), digest_bytes(digest));
}

// A build tool that goes by content does not compile a source that was only touched.
static bool was_seen_together(Survey *survey, const ClassFile *class) {
  const Winnow__SnapshotClass *known = survey_previous_class(survey, class->name);
  return known && holds_digest(known->digest, &class->state.digest) &&
         holds_digest(known->source_digest, &class->source->state.digest);
}

static bool is_newer_than_build(const Source *source) {
  return time_is_after(source->state.modified, source->built);
}

bool survey_check_built(Survey *survey, const Winnow__Launch *launch) {
  const Project *project = survey->project;
  LIST_EACH (class, survey->classes)
    if (class->source && is_newer_than_build(class->source) && !was_seen_together(survey, class))
      return error_set(survey->err, ERROR_STALE, "'%s' is newer than its class; build first",
                       project_relative(project, class->source->path, survey->arena));
  Table known = launch_digests(launch->other_sources, launch->n_other_sources, survey->arena);
  LIST_EACH (source, survey->other_sources) {
    const char *path = project_relative(project, (*source)->path, survey->arena);
    const Digest *before = table_get(&known, path);
    if (is_newer_than_build(*source) && !(before && digest_equal(*before, (*source)->state.digest)))
      return error_set(survey->err, ERROR_STALE, "'%s' is newer than every class; build first",
                       path);
  }
  return true;
}
