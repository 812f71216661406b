#include "select/suite/snapshot.h"

#include "base/message.h"
#include "base/text.h"
#include "select/suite/contents.h"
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

// To write a large snapshot takes longer than all the rest of a question, so one may pass without.
static bool take_patched(Survey *survey, Winnow__Snapshot *patch, bool may_pass, Arena *arena,
                         Suite *suite) {
  LIST_EACH (place, survey->changed)
    MESSAGE_PUSH(arena, patch, classes,
                 describe_class(survey, &survey->classes.items[*place], arena));
  suite->base = recall_image(survey->recalled, arena);
  return image_patch(suite->base, patch, survey->changed, arena, &suite->image, survey->err) &&
         (may_pass ? contents_keep_at_hand(survey, &suite->blobs, arena)
                   : contents_store(survey, suite->image, suite->base));
}

static bool take_whole(Survey *survey, Winnow__Snapshot *snapshot, Arena *arena, Suite *suite) {
  LIST_EACH (class, survey->classes)
    MESSAGE_PUSH(survey->arena, snapshot, classes, describe_class(survey, class, survey->arena));
  Arena *own = arena_new();
  bool ok = image_new_base(snapshot, own, &suite->image, survey->err) &&
            contents_store(survey, suite->image, NULL);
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
