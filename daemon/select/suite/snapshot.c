#include "select/suite/snapshot.h"

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "classfile/classfile.h"

static Winnow__SnapshotClass *describe_class(const Survey *survey, const ClassFile *file,
                                             Arena *arena) {
  Winnow__SnapshotClass *class = MESSAGE_NEW(arena, snapshot_class);
  class->name = text_copy(arena, file->name);
  class->digest = field_of_bytes(arena, digest_bytes(&file->state.digest));
  LIST_EACH (supertype, file->supertypes)
    MESSAGE_PUSH(arena, class, supertypes, text_copy(arena, *supertype));
  if (file->source) {
    class->source_path =
        text_copy(arena, project_relative(survey->project, file->source->path, survey->arena));
    class->source_digest = field_of_bytes(arena, digest_bytes(&file->source->state.digest));
  }
  return class;
}

typedef struct Contents {
  Survey *survey;
  Table classes; // From its own digest or its source's to a ClassFile; filled on demand.
} Contents;

static const ClassFile *find_class(Contents *contents, Digest digest) {
  Arena *arena = contents->survey->arena;
  if (!contents->classes.entries.count) {
    LIST_EACH (class, contents->survey->classes) {
      table_enter(arena, &contents->classes, digest_bytes(&class->state.digest))->value = class;
      if (class->source)
        table_enter(arena, &contents->classes, digest_bytes(&class->source->state.digest))->value =
            class;
    }
  }
  return table_find(&contents->classes, digest_bytes(&digest))->value;
}

static bool read_content(void *context, Digest digest, Arena *arena, Bytes *out, Error *err) {
  Contents *contents = context;
  const ClassFile *class = find_class(contents, digest);
  if (digest_equal(digest, class->state.digest))
    return survey_read_class(contents->survey, class, arena, out, err);
  return file_read(class->source->path, arena, out, err) &&
         (digest_equal(digest_of(*out), digest) ||
          error_set(err, ERROR_STALE, "'%s' changed while it was read", class->source->path));
}

bool snapshot_take(Survey *survey, const Winnow__Launch *launch, Arena *arena,
                   const Winnow__Snapshot **out, Digest *id) {
  PartList parts = {0};
  if (!survey_environment(survey, launch, arena, &parts))
    return false;
  Winnow__Snapshot *snapshot = MESSAGE_NEW(arena, snapshot);
  snapshot->environment = parts.items;
  snapshot->n_environment = parts.count;
  LIST_EACH (class, survey->classes)
    MESSAGE_PUSH(arena, snapshot, classes, describe_class(survey, class, arena));
  *out = snapshot;
  return store_put_snapshot(survey->store, snapshot, read_content, &(Contents){.survey = survey},
                            id, survey->err);
}

static bool read_class(Program *program, const ProgramEntry *entry, const Class **out, Error *err) {
  Bytes content;
  if (!store_get_blob(program->reader, entry->digest, program->arena, &content, err))
    return false;
  if (!content.data)
    return error_set(err, ERROR_STORE, "the store has lost the class %s", entry->name);
  return classfile_read(content, program->arena, out, err) ||
         error_wrap(err, "cannot read the stored class %s", entry->name);
}

bool snapshot_program(Store *store, const Winnow__Snapshot *snapshot, Arena *arena, Program **out,
                      Error *err) {
  Program *program = program_new(arena, ORIGIN_CLASS_FILE);
  program->read = read_class;
  program->reader = store;
  for (size_t i = 0; i < snapshot->n_classes; i++) {
    const Winnow__SnapshotClass *class = snapshot->classes[i];
    ProgramEntry entry = {
        .name = class->name,
        .supertypes = {(const char **)class->supertypes, class->n_supertypes, class->n_supertypes},
        .source_path = *class->source_path ? class->source_path : NULL,
    };
    if (!digest_from_bytes(bytes_of_field(class->digest), &entry.digest))
      return error_set(err, ERROR_STORE, "a stored snapshot has no digest for %s", class->name);
    program_add(program, entry);
  }
  *out = program;
  return true;
}

PartList snapshot_environment(const Winnow__Snapshot *snapshot) {
  return (PartList){snapshot->environment, snapshot->n_environment, snapshot->n_environment};
}
