// The source of each class, and whether the classes are up to date. Sources only explain, so one
// that cannot be read is as one that was not found.
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/suite/launch.h"
#include "select/suite/layout.h"
#include "select/suite/survey.h"

typedef LIST(Table *) FolderList; // Each from a path in the folder to its Source.

typedef struct Index {
  Survey *survey;
  Table folders; // Path to the folder's table.
  Table sources; // Full path to Source; folders may lie within each other.
} Index;

bool time_is_after(struct timespec a, struct timespec b) {
  return a.tv_sec > b.tv_sec || (a.tv_sec == b.tv_sec && a.tv_nsec > b.tv_nsec);
}

static Source *enter_source(Index *index, const char *path) {
  Arena *arena = index->survey->arena;
  TableEntry *entry = table_enter(arena, &index->sources, bytes_of_text(path));
  if (!entry->value)
    entry->value = arena_copy(arena, &(Source){.path = path}, sizeof(Source));
  return entry->value;
}

static Table *enter_folder(Index *index, const char *path) {
  Arena *arena = index->survey->arena;
  Table *folder = table_get(&index->folders, path);
  if (folder)
    return folder;
  folder = ARENA_NEW(arena, Table);
  table_put(arena, &index->folders, path, folder);
  TextList files = {0};
  Error ignored;
  if (folder_find(path, "", arena, &files, &ignored))
    LIST_EACH (file, files)
      if (layout_is_source(*file))
        table_put(arena, folder, *file, enter_source(index, path_join(arena, path, *file)));
  return folder;
}

static FolderList index_root(Index *index, const Root *root) {
  const Survey *survey = index->survey;
  TextList paths = layout_source_folders(root->origin, survey->project->root, survey->arena);
  FolderList folders = {0};
  LIST_EACH (path, paths) {
    Table *folder = enter_folder(index, *path);
    LIST_PUSH(survey->arena, &folders, folder);
    TABLE_EACH (entry, *folder) {
      Source *source = entry->value;
      if (time_is_after(root->newest, source->built))
        source->built = root->newest;
    }
  }
  return folders;
}

static bool read_state(const Survey *survey, Source *source) {
  Error ignored;
  if (source->progress == SOURCE_FOUND)
    source->progress = file_cache_state(survey->files, source->path, &source->state, &ignored)
                           ? SOURCE_READ
                           : SOURCE_UNREADABLE;
  return source->progress == SOURCE_READ;
}

// Languages other than Java may leave the start of the package out of the path.
static Source *find_source(const Survey *survey, FolderList folders, const ClassFile *class) {
  int package_length = (int)(path_name(class->name) - class->name);
  const char *path =
      text_format(survey->arena, "%.*s%s", package_length, class->name, class->source_name);
  for (;; path = strchr(path, '/') + 1) {
    LIST_EACH (folder, folders) {
      Source *source = table_get(*folder, path);
      if (source)
        return read_state(survey, source) ? source : NULL;
    }
    if (text_ends_with(path, ".java") || !strchr(path, '/'))
      return NULL;
  }
}

static void claim(Source *source, const ClassFile *class) {
  if (!source->has_classes || time_is_after(class->state.modified, source->built))
    source->built = class->state.modified;
  source->has_classes = true;
}

void survey_sources(Survey *survey) {
  Index index = {.survey = survey};
  FolderList *of_root = ARENA_ARRAY(survey->arena, FolderList, survey->roots.count);
  LIST_EACH (root, survey->roots)
    if (root_is_project(root))
      of_root[root - survey->roots.items] = index_root(&index, root);
  LIST_EACH (class, survey->classes) {
    class->source = find_source(survey, of_root[class->root - survey->roots.items], class);
    if (class->source)
      claim(class->source, class);
  }
  TABLE_EACH (entry, index.sources) {
    Source *source = entry->value;
    if (!source->has_classes && read_state(survey, source))
      LIST_PUSH(survey->arena, &survey->other_sources, source);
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
