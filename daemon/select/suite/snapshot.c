#include "select/suite/snapshot.h"

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/suite/recall.h"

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
  Table classes; // From its own digest or its source's to a ClassFile.
} Contents;

static void enter_contents(Contents *contents, ClassFile *class) {
  Arena *arena = contents->survey->arena;
  table_enter(arena, &contents->classes, digest_bytes(&class->state.digest))->value = class;
  if (class->source)
    table_enter(arena, &contents->classes, digest_bytes(&class->source->state.digest))->value =
        class;
}

// Starts with the classes that differ from the base, which are mostly all that the store lacks.
static Contents contents_of(Survey *survey) {
  Contents contents = {.survey = survey};
  LIST_EACH (place, survey->changed)
    enter_contents(&contents, &survey->classes.items[*place]);
  return contents;
}

static bool read_content(void *context, Digest digest, Arena *arena, Bytes *out, Error *err) {
  Contents *contents = context;
  if (!table_find(&contents->classes, digest_bytes(&digest)))
    LIST_EACH (each, contents->survey->classes)
      enter_contents(contents, each);
  const ClassFile *class = table_find(&contents->classes, digest_bytes(&digest))->value;
  if (digest_equal(digest, class->state.digest))
    return survey_read_class(contents->survey, class, arena, out, err);
  return file_read(class->source->path, arena, out, err) &&
         (digest_equal(digest_of(*out), digest) ||
          error_set(err, ERROR_STALE, "'%s' changed while it was read", class->source->path));
}

// To write a large snapshot takes longer than all the rest of a question.
static bool keep_at_hand(Survey *survey, Blobs *blobs, Arena *arena) {
  Contents contents = contents_of(survey);
  for (size_t i = 0, count = contents.classes.entries.count; i < count; i++) {
    Digest digest;
    bool is_stored;
    digest_from_bytes(contents.classes.entries.items[i].key, &digest);
    if (!store_has_blob(survey->store, digest, &is_stored, survey->err))
      return false;
    if (is_stored)
      continue;
    Bytes *content = ARENA_NEW(arena, Bytes);
    if (!read_content(&contents, digest, arena, content, survey->err))
      return false;
    table_enter(arena, &blobs->at_hand, digest_bytes(&digest))->value = content;
  }
  return true;
}

static bool put_in_store(Survey *survey, const Image *image, const Image *like) {
  Contents contents = contents_of(survey);
  PackedSnapshot packed = {image->snapshot, image->packed, like ? &like->packed.digest : NULL,
                           survey->changed};
  return store_put_packed_snapshot(survey->store, &packed, read_content, &contents, survey->err);
}

static bool take_patched(Survey *survey, Winnow__Snapshot *patch, bool may_pass, Arena *arena,
                         Suite *suite) {
  LIST_EACH (place, survey->changed)
    MESSAGE_PUSH(arena, patch, classes,
                 describe_class(survey, &survey->classes.items[*place], arena));
  suite->base = recall_image(survey->recalled, arena);
  return image_patch(suite->base, patch, survey->changed, arena, &suite->image, survey->err) &&
         (may_pass ? keep_at_hand(survey, &suite->blobs, arena)
                   : put_in_store(survey, suite->image, suite->base));
}

static bool take_whole(Survey *survey, Winnow__Snapshot *snapshot, Arena *arena, Suite *suite) {
  LIST_EACH (class, survey->classes)
    MESSAGE_PUSH(survey->arena, snapshot, classes, describe_class(survey, class, survey->arena));
  Arena *own = arena_new();
  bool ok = image_new_base(snapshot, own, &suite->image, survey->err) &&
            put_in_store(survey, suite->image, NULL);
  if (ok) {
    recall_remember(survey, suite->image, own);
    arena_retain(arena, own);
    suite->base = suite->image;
  }
  arena_free(own);
  return ok;
}

static uint64_t hash_outline(const Survey *survey, const Image *image) {
  Winnow__Snapshot environment = *image->snapshot;
  environment.n_classes = 0;
  uint64_t hash = hash_bytes(image->source_paths, message_pack(survey->arena, &environment));
  // Each class's outline has its name in it.
  LIST_EACH (class, survey->classes)
    hash += class->outline;
  return hash;
}

bool snapshot_take(Survey *survey, const Winnow__Launch *launch, bool may_pass, Arena *arena,
                   Suite *suite) {
  PartList parts = {0};
  if (!survey_environment(survey, launch, arena, &parts))
    return false;
  Winnow__Snapshot snapshot = WINNOW__SNAPSHOT__INIT;
  snapshot.environment = parts.items;
  snapshot.n_environment = parts.count;
  if (!(survey->recalled ? take_patched(survey, &snapshot, may_pass, arena, suite)
                         : take_whole(survey, &snapshot, arena, suite)))
    return false;
  suite->snapshot = suite->image->snapshot;
  suite->snapshot_id = suite->image->packed.digest;
  suite->program = image_program(suite->image, &suite->blobs, arena);
  suite->outline = hash_outline(survey, suite->image);
  return true;
}

PartList snapshot_environment(const Winnow__Snapshot *snapshot) {
  return (PartList){snapshot->environment, snapshot->n_environment, snapshot->n_environment};
}
