#include "select/ask/unbuilt.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"
#include "select/suite/survey.h"

// File times come from a clock that lags by up to a tick.
enum { TICK_MICROS = 10000 };

typedef struct Copying {
  const Suite *suite;
  const char *from, *to;
  int64_t since_micros;
  Arena *arena;
} Copying;

// By the change time, which `mv` and `cp -p` do not carry over.
static bool has_changed(const Copying *copying, const char *path) {
  struct stat info;
  return stat(path, &info) == 0 && info.st_ctim.tv_sec * 1000000 + info.st_ctim.tv_nsec / 1000 >=
                                       copying->since_micros - TICK_MICROS;
}

static bool is_older(const char *source, const char *product) {
  struct stat first, second;
  return stat(source, &first) == 0 && stat(product, &second) == 0 &&
         time_is_after(second.st_ctim, first.st_ctim);
}

// A build may filter a resource, so a copy that differs is good if it is the newer.
static bool is_copied(const Copying *copying, const char *source, const char *copy) {
  Digest first, second;
  Error absent;
  return is_older(source, copy) ||
         (file_cache_digest(copying->suite->files, source, &first, &absent) &&
          file_cache_digest(copying->suite->files, copy, &second, &absent) &&
          digest_equal(first, second));
}

static TextList files_in(const char *folder, Arena *arena) {
  TextList files = {0};
  Error absent;
  folder_find(folder, "", arena, &files, &absent);
  return files;
}

static const char *find_uncopied(const Copying *copying) {
  Arena *arena = copying->arena;
  TextList files = files_in(copying->from, arena);
  LIST_EACH (file, files) {
    const char *source = path_join(arena, copying->from, *file);
    if (has_changed(copying, source) &&
        !is_copied(copying, source, path_join(arena, copying->to, *file)))
      return source;
  }
  return NULL;
}

// Gradle removes the copy of a deleted resource; Maven leaves it.
static const char *find_deleted(const Copying *copying) {
  Arena *arena = copying->arena;
  TextList files = files_in(copying->to, arena);
  LIST_EACH (file, files) {
    const char *source = path_join(arena, copying->from, *file), *above = source;
    while (strlen(above) > 1 && !file_exists(above) && !folder_exists(above))
      above = path_parent(arena, above);
    if (above != source && has_changed(copying, above))
      return source;
  }
  return NULL;
}

// A folder changes when a file leaves it.
static const char *find_unpacked(const Copying *copying) {
  Arena *arena = copying->arena;
  TextList files = files_in(copying->from, arena);
  LIST_PUSH(arena, &files, ".");
  LIST_EACH (file, files)
    for (const char *path = path_join(arena, copying->from, *file);
         path_inside(path, copying->from); path = path_parent(arena, path))
      if (has_changed(copying, path) && !is_older(path, copying->to))
        return path;
  return NULL;
}

static const char *check_entry(Copying copying) {
  Arena *arena = copying.arena;
  const char *parent = path_parent(arena, copying.to), *name = path_name(copying.to);
  bool is_maven = text_ends_with(parent, "/target"), is_jar = text_ends_with(name, ".jar");
  if (!(is_maven ? is_jar || text_ends_with(name, "classes")
                 : text_ends_with(parent, is_jar ? "/build/libs" : "/build/resources")))
    return NULL;
  bool is_of_tests = text_equal(name, "test-classes") || text_ends_with(name, "-tests.jar");
  copying.from = text_format(arena, "%s/src/%s/resources",
                             path_parent(arena, is_maven ? parent : path_parent(arena, parent)),
                             is_of_tests          ? "test"
                             : is_maven || is_jar ? "main"
                                                  : name);
  if (is_jar)
    return find_unpacked(&copying);
  const char *uncopied = find_uncopied(&copying);
  return uncopied || is_maven ? uncopied : find_deleted(&copying);
}

static const char *find_deleted_source(const Suite *suite, const Winnow__Snapshot *earlier,
                                       Arena *arena) {
  for (size_t i = 0; earlier && i < earlier->n_classes; i++) {
    const Winnow__SnapshotClass *class = earlier->classes[i];
    if (i < suite->snapshot->n_classes && class == suite->snapshot->classes[i])
      continue;
    const ProgramEntry *entry = program_entry(suite->program, class->name);
    if (entry && !entry->source_path && *class->source_path &&
        !file_exists(path_join(arena, suite->project->root, class->source_path)))
      return class->source_path;
  }
  return NULL;
}

const char *unbuilt_find(const Suite *suite, const Winnow__Snapshot *earlier, int64_t since_micros,
                         Arena *arena) {
  const Winnow__Jvm *jvm = suite->launch->jvm;
  const char *path = find_deleted_source(suite, earlier, arena);
  for (size_t i = 0; !path && i < jvm->n_class_path; i++)
    path = check_entry((Copying){suite, NULL, jvm->class_path[i], since_micros, arena});
  return path ? text_format(arena, "the change to %s has not been built",
                            project_relative(suite->project, path, arena))
              : NULL;
}
