// The classes of the project's roots. A class is read only if its digest is new.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "classfile/classfile.h"
#include "select/suite/survey.h"

static const char SUFFIX[] = ".class";

// Marks a proxy that Spring wrote ahead of time, with its members in a new order for each build. It
// follows from the class that it extends, and counts as one made at run time; see Project.java.
static const char SPRING_PROXY[] = "$$SpringCGLIB$$";

static const Winnow__Snapshot *previous_snapshot(const Survey *survey) {
  LaunchList launches = {0};
  Winnow__Snapshot *snapshot = NULL;
  Digest id;
  Error ignored; // It only saves work and false alarms.
  if (!store_get_launches(survey->store, survey->project->root, survey->arena, &launches, &ignored))
    return NULL;
  LIST_EACH (launch, launches)
    if (text_equal((*launch)->suite_name, survey->suite_name) &&
        digest_from_bytes(bytes_of_field((*launch)->snapshot), &id))
      return store_get_snapshot(survey->store, id, survey->arena, &snapshot, &ignored) ? snapshot
                                                                                       : NULL;
  return NULL;
}

const Winnow__SnapshotClass *survey_previous_class(Survey *survey, const char *name) {
  if (!survey->previous) {
    Table *classes = ARENA_NEW(survey->arena, Table);
    const Winnow__Snapshot *snapshot = previous_snapshot(survey);
    for (size_t i = 0; snapshot && i < snapshot->n_classes; i++)
      table_put(survey->arena, classes, snapshot->classes[i]->name, snapshot->classes[i]);
    survey->previous = classes;
  }
  return table_get(survey->previous, name);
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

// A class's note has the name of its source file and then its supertypes, each terminated. It is
// empty if the file holds a class of another name, which makes it a mere resource.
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

static bool note_from_content(Survey *survey, const ClassFile *file, Buffer *note) {
  Arena *arena = note->arena;
  Bytes content;
  const Class *class = NULL;
  if (!survey_read_class(survey, file, arena, &content, survey->err))
    return false;
  if (!classfile_read(content, arena, &class, survey->err) ||
      (text_equal(class->name, file->name) && !classfile_check_code(class, survey->err)))
    return error_wrap(survey->err, "cannot read %s", describe(file, arena));
  if (!text_equal(class->name, file->name))
    return true;
  add_text(note, source_name(class, arena));
  if (class->super)
    add_text(note, class->super);
  LIST_EACH (interface, class->interfaces)
    add_text(note, *interface);
  return true;
}

static bool note_from_previous(Survey *survey, const ClassFile *file, Buffer *note) {
  const Winnow__SnapshotClass *known = survey_previous_class(survey, file->name);
  if (!known || !*known->source_path ||
      !bytes_equal(bytes_of_field(known->digest), digest_bytes(&file->state.digest)))
    return false;
  add_text(note, path_name(known->source_path));
  for (size_t i = 0; i < known->n_supertypes; i++)
    add_text(note, known->supertypes[i]);
  return true;
}

static bool recall_note(Survey *survey, const ClassFile *file, Bytes *out) {
  *out = file_cache_get_note(survey->files, file->state.digest, file->name, survey->arena);
  if (out->data)
    return true;
  Buffer note = {.arena = arena_new()};
  bool ok = note_from_previous(survey, file, &note) || note_from_content(survey, file, &note);
  if (ok) {
    *out = bytes_copy(survey->arena, note.data, note.size);
    file_cache_put_note(survey->files, file->state.digest, file->name, *out);
  }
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

// `file` is a path in `root`.
static bool add_file(Survey *survey, Table *seen, Root *root, const char *file, FileState state) {
  Arena *arena = survey->arena;
  if (text_equal(file, "module-info.class")) {
    root->is_module = true;
    root->module_info = state.digest;
    return true;
  }
  ClassFile class = {.root = root, .state = state};
  Bytes note = {0};
  if (strstr(file, SPRING_PROXY))
    return true;
  if (text_ends_with(file, SUFFIX) && !text_starts_with(file, "META-INF/")) {
    class.name = text_slice(arena, file, strlen(file) - strlen(SUFFIX));
    if (time_is_after(state.modified, root->newest))
      root->newest = state.modified;
    if (table_has(seen, class.name))
      return true;
    if (!recall_note(survey, &class, &note))
      return false;
  }
  if (!note.size) {
    JarFile resource = {file, state.digest};
    if (root->kind == ROOT_PROJECT_JAR && jvm_reads_unseen(survey, &resource))
      LIST_PUSH(arena, &root->resources, resource);
    return true;
  }
  const char *text = class.source_name = (const char *)note.data, *end = text + note.size;
  while ((text += strlen(text) + 1) < end)
    LIST_PUSH(arena, &class.supertypes, text);
  table_add(arena, seen, class.name);
  LIST_PUSH(arena, &survey->classes, class);
  return true;
}

static bool add_folder(Survey *survey, Table *seen, Root *root) {
  TextList files = {0};
  if (!folder_find(root->path, SUFFIX, survey->arena, &files, survey->err))
    return false;
  LIST_EACH (file, files) {
    FileState state;
    const char *path = path_join(survey->arena, root->path, *file);
    if (!file_cache_state(survey->files, path, &state, survey->err) ||
        !add_file(survey, seen, root, *file, state))
      return false;
  }
  return true;
}

static bool add_jar(Survey *survey, Table *seen, Root *root) {
  if (!suite_jar_files(survey->files, root->path, root->state.digest, survey->arena, &root->files,
                       survey->err))
    return false;
  LIST_EACH (file, root->files)
    if (!add_file(survey, seen, root, file->name, (FileState){file->digest, root->state.modified}))
      return false;
  return true;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(((const ClassFile *)a)->name, ((const ClassFile *)b)->name);
}

bool survey_classes(Survey *survey) {
  Table seen = {0};
  LIST_EACH (root, survey->roots)
    if ((root->kind == ROOT_FOLDER && !add_folder(survey, &seen, root)) ||
        (root->kind == ROOT_PROJECT_JAR && !add_jar(survey, &seen, root)))
      return false;
  if (survey->classes.count > 1)
    qsort(survey->classes.items, survey->classes.count, sizeof(ClassFile), compare_names);
  return true;
}
