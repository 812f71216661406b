// The classes of the project's roots. A class is read only if its digest is new.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/parallel.h"
#include "base/text.h"
#include "classfile/classfile.h"
#include "select/suite/survey.h"

static const char SUFFIX[] = ".class", MODULE_INFO[] = "module-info.class";
enum { CLASSES_PER_STEP = 16 };

// Marks a proxy that Spring wrote ahead of time, with its members in a new order for each build. It
// follows from the class that it extends, and counts as one made at run time; see Project.java.
static const char SPRING_PROXY[] = "$$SpringCGLIB$$";

static const Image *load_previous(const Survey *survey) {
  LaunchList launches = {0};
  const Image *image = NULL;
  Digest id;
  Error ignored; // It only saves work and false alarms.
  if (!store_get_launches(survey->store, survey->project->root, survey->arena, &launches, &ignored))
    return NULL;
  LIST_EACH (launch, launches)
    if (text_equal((*launch)->suite_name, survey->suite_name) &&
        digest_from_bytes(bytes_of_field((*launch)->snapshot), &id))
      image_load(survey->store, id, survey->base, survey->arena, &image, &ignored);
  return image;
}

const Winnow__SnapshotClass *survey_previous_class(Survey *survey, const char *name) {
  if (!survey->has_sought_previous)
    survey->previous = load_previous(survey);
  survey->has_sought_previous = true;
  return survey->previous ? image_class(survey->previous, name) : NULL;
}

static const char *describe(const ClassFile *class, Arena *arena) {
  if (class->root->kind == ROOT_FOLDER)
    return text_format(arena, "'%s/%s.class'", class->root->path, class->name);
  return text_format(arena, "'%s.class' in '%s'", class->name, class->root->path);
}

bool survey_read_class(Survey *survey, const ClassFile *class, Arena *arena, Bytes *out,
                       Error *err) {
  Root *root = class->root;
  if (!root->archive && !archive_open(root->path, survey->arena, &root->archive, err))
    return false;
  if (!archive_read(root->archive, text_format(arena, "%s%s", class->name, SUFFIX), arena, out,
                    err))
    return false;
  return (out->data && digest_equal(digest_of(*out), class->state.digest)) ||
         error_set(err, ERROR_STALE, "%s changed while it was read", describe(class, arena));
}

// A class's note has its outline, and then the name of its source file and its supertypes, each
// terminated. It is empty if the file holds a class of another name.
static void add_text(Buffer *note, const char *text) {
  buffer_add(note, text, strlen(text) + 1);
}

static const char *source_name(const Class *class, Arena *arena) {
  if (class->source_file)
    return path_name(class->source_file);
  const char *simple = path_name(class->name);
  size_t length = class->outer && *simple ? 1 + strcspn(simple + 1, "$") : strlen(simple);
  return text_format(arena, "%.*s.java", (int)length, simple);
}

// The code of a class that an earlier snapshot has was checked then.
static bool write_note(Survey *survey, const ClassFile *file, bool is_checked, Buffer *note,
                       Error *err) {
  Arena *arena = note->arena;
  Bytes content;
  const Class *class = NULL;
  if (!survey_read_class(survey, file, arena, &content, err))
    return false;
  if (!classfile_read(content, arena, &class, err) ||
      (text_equal(class->name, file->name) && !is_checked && !classfile_check_code(class, err)))
    return error_wrap(err, "cannot read %s", describe(file, arena));
  if (text_equal(class->name, file->name)) {
    buffer_add(note, &(uint64_t){class_hash_outline(class)}, sizeof(uint64_t));
    add_text(note, source_name(class, arena));
    if (class->super)
      add_text(note, class->super);
    LIST_EACH (interface, class->interfaces)
      add_text(note, *interface);
  }
  file_cache_put_note(survey->files, file->state.digest, file->name, buffer_bytes(note));
  return true;
}

static void read_note(Bytes note, Arena *arena, ClassFile *class) {
  class->source_name = NULL;
  class->supertypes = (TextList){0};
  if (!note.size)
    return;
  memcpy(&class->outline, note.data, sizeof class->outline);
  const char *text = class->source_name = (const char *)note.data + sizeof class->outline;
  while ((text += strlen(text) + 1) < (const char *)note.data + note.size)
    LIST_PUSH(arena, &class->supertypes, text);
}

static bool recall_note(const Survey *survey, ClassFile *class) {
  Bytes note = file_cache_get_note(survey->files, class->state.digest, class->name, survey->arena);
  read_note(note, survey->arena, class);
  return note.data != NULL;
}

bool survey_describe_class(Survey *survey, ClassFile *class) {
  if (recall_note(survey, class))
    return true;
  Buffer note = {.arena = arena_new()};
  bool ok = write_note(survey, class, false, &note, survey->err);
  read_note(bytes_copy(survey->arena, note.data, note.size), survey->arena, class);
  arena_free(note.arena);
  return ok;
}

// Other entries are inputs of the tests that ask for them. Modules are read as the JVM starts, and
// a class file that is no project class may be loaded as another release's version of one.
static bool jvm_reads_unseen(const Survey *survey, const JarFile *file) {
  if (survey->has_module_path)
    return !text_ends_with(file->name, "/");
  if (suite_jar_is_manifest(file))
    return !suite_jar_is_bare_manifest(file, survey->arena);
  return text_ends_with(file->name, SUFFIX);
}

static bool may_be_class(const char *path) {
  return text_ends_with(path, SUFFIX) && !text_starts_with(path, "META-INF/") &&
         !text_equal(path, MODULE_INFO) && !strstr(path, SPRING_PROXY);
}

static void note_time(Root *root, FileState state) {
  if (time_is_after(state.modified, root->newest))
    root->newest = state.modified;
}

void survey_add_stray(Survey *survey, Root *root, uint32_t file, bool is_hidden) {
  FileState state = root_file_state(root, file);
  JarFile resource = {root_file_path(root, file), state.digest};
  if (may_be_class(resource.name))
    note_time(root, state);
  if (is_hidden) {
    bitset_add(survey->arena, &root->hidden, file);
  } else if (text_equal(resource.name, MODULE_INFO)) {
    root->is_module = true;
    root->module_info = state.digest;
  } else if (root->kind == ROOT_PROJECT_JAR && !strstr(resource.name, SPRING_PROXY) &&
             jvm_reads_unseen(survey, &resource)) {
    LIST_PUSH(survey->arena, &root->resources, resource);
  }
}

typedef struct Unread {
  ClassFile *class;
  bool is_checked;
} Unread;

typedef struct Reading {
  Survey *survey;
  LIST(Unread) classes;
} Reading;

static void write_notes(void *context, size_t first, size_t end) {
  const Reading *reading = context;
  for (size_t i = first; i < end; i++) {
    Buffer note = {.arena = arena_new()};
    const Unread *unread = &reading->classes.items[i];
    Error told_later; // When the class is described in its turn.
    write_note(reading->survey, unread->class, unread->is_checked, &note, &told_later);
    arena_free(note.arena);
  }
}

// One for each file of the root, with no name if it cannot be a class, and described if it has a
// note.
static ClassFile *list_classes(Survey *survey, Root *root, const Table *seen) {
  ClassFile *classes = ARENA_ARRAY(survey->arena, ClassFile, root_file_count(root));
  Reading reading = {.survey = survey};
  for (uint32_t file = 0; file < root_file_count(root); file++) {
    const char *path = root_file_path(root, file);
    if (!may_be_class(path))
      continue;
    ClassFile *class = &classes[file];
    *class = (ClassFile){text_slice(survey->arena, path, strlen(path) - strlen(SUFFIX)), root, file,
                         .state = root_file_state(root, file)};
    if (table_has(seen, class->name) || recall_note(survey, class))
      continue;
    const Winnow__SnapshotClass *known = survey_previous_class(survey, class->name);
    LIST_PUSH(survey->arena, &reading.classes,
              (Unread){class, known && bytes_equal(bytes_of_field(known->digest),
                                                   digest_bytes(&class->state.digest))});
  }
  // Threads can share the archive of a folder, once it is open, but not that of a jar.
  Error told_later;
  if (root->kind != ROOT_FOLDER)
    write_notes(&reading, 0, reading.classes.count);
  else if (root->archive || archive_open(root->path, survey->arena, &root->archive, &told_later))
    parallel_for(reading.classes.count, CLASSES_PER_STEP, write_notes, &reading);
  return classes;
}

static bool add_root(Survey *survey, Table *seen, Root *root) {
  ClassFile *classes = list_classes(survey, root, seen);
  for (uint32_t file = 0; file < root_file_count(root); file++) {
    ClassFile *class = &classes[file];
    bool is_hidden = class->name && table_has(seen, class->name);
    if (class->name && !is_hidden && !class->source_name && !survey_describe_class(survey, class))
      return false;
    if (is_hidden || !class->source_name) {
      survey_add_stray(survey, root, file, is_hidden);
      continue;
    }
    note_time(root, class->state);
    table_add(survey->arena, seen, class->name);
    LIST_PUSH(survey->arena, &survey->classes, *class);
  }
  return true;
}

static bool scan_folder(Survey *survey, Root *root) {
  static const char *const suffixes[] = {SUFFIX, NULL};
  Tree *tree = &root->tree;
  if (!tree_scan(survey->files, root->path, suffixes, survey->arena, tree, survey->err))
    return false;
  for (size_t i = 0; i < tree->paths.count; i++) {
    FileState state;
    const char *path =
        tree->is_read[i] ? NULL : path_join(survey->arena, root->path, tree->paths.items[i]);
    if (path)
      return file_cache_state(survey->files, path, &state, survey->err) &&
             error_set(survey->err, ERROR_STALE, "'%s' changed while it was read", path);
  }
  return true;
}

bool survey_scan_classes(Survey *survey) {
  LIST_EACH (root, survey->roots)
    if ((root->kind == ROOT_FOLDER && !scan_folder(survey, root)) ||
        (root->kind == ROOT_PROJECT_JAR &&
         !suite_jar_files(survey->files, root->path, root->state.digest, survey->arena,
                          &root->files, survey->err)))
      return false;
  return true;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(((const ClassFile *)a)->name, ((const ClassFile *)b)->name);
}

bool survey_classes(Survey *survey) {
  Table seen = {0};
  LIST_EACH (root, survey->roots)
    if (root_is_project(root) && !add_root(survey, &seen, root))
      return false;
  if (survey->classes.count > 1)
    qsort(survey->classes.items, survey->classes.count, sizeof(ClassFile), compare_names);
  return true;
}
