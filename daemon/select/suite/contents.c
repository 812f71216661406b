#include "select/suite/contents.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/parallel.h"

// LMDB holds a transaction's pages in memory, and keeps that memory. So where many files are new,
// they go in ahead of their snapshot, in batches.
enum { MANY_FILES = 512, BATCH_SIZE = 2048, FILES_PER_STEP = 32 };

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

static bool list_lacking(const Contents *contents, DigestList *out) {
  Survey *survey = contents->survey;
  TABLE_EACH (entry, contents->classes)
    LIST_PUSH(survey->arena, out, *(const Digest *)entry->key.data);
  return store_keep_lacking(survey->store, out, survey->err);
}

bool contents_keep_at_hand(Survey *survey, Blobs *blobs, Arena *arena) {
  Contents contents = contents_of(survey);
  DigestList lacking = {0};
  if (!list_lacking(&contents, &lacking))
    return false;
  LIST_EACH (digest, lacking) {
    Bytes *content = ARENA_NEW(arena, Bytes);
    if (!read_content(&contents, *digest, arena, content, survey->err))
      return false;
    table_enter(arena, &blobs->at_hand, digest_bytes(digest))->value = content;
  }
  return true;
}

typedef struct Batch {
  Contents *contents;
  const Digest *digests;
  Blob blobs[BATCH_SIZE];
  Arena *arenas[BATCH_SIZE / FILES_PER_STEP];
} Batch;

// What is not read here is read, or found to have changed, when the snapshot is stored. Threads can
// share the archive of a folder, once it is open, but not that of a jar.
static void read_some(void *context, size_t first, size_t end) {
  Batch *batch = context;
  Arena *arena = batch->arenas[first / FILES_PER_STEP] = arena_new();
  for (size_t i = first; i < end; i++) {
    Blob blob = {.digest = batch->digests[i]};
    const ClassFile *class =
        table_find(&batch->contents->classes, digest_bytes(&blob.digest))->value;
    Error told_later;
    if (class->root->kind == ROOT_FOLDER &&
        read_content(batch->contents, blob.digest, arena, &blob.content, &told_later))
      batch->blobs[i] = blob;
  }
}

static bool store_batch(Contents *contents, const Digest *digests, size_t count) {
  Arena *arena = arena_new();
  Batch *batch = ARENA_NEW(arena, Batch);
  batch->contents = contents;
  batch->digests = digests;
  parallel_for(count, FILES_PER_STEP, read_some, batch);
  size_t read = 0;
  for (size_t i = 0; i < count; i++)
    if (batch->blobs[i].content.data)
      batch->blobs[read++] = batch->blobs[i];
  bool ok =
      store_put_blobs_ahead(contents->survey->store, batch->blobs, read, contents->survey->err);
  for (size_t i = 0; i < COUNT_OF(batch->arenas); i++)
    arena_free(batch->arenas[i]);
  arena_free(arena);
  return ok;
}

static int compare_digests(const void *a, const void *b) {
  return memcmp(a, b, sizeof(Digest));
}

// In the order of their keys, so that no batch writes the pages of another again.
static bool store_ahead(Contents *contents) {
  Survey *survey = contents->survey;
  DigestList lacking = {0};
  LIST_EACH (class, survey->classes)
    enter_contents(contents, class);
  if (!list_lacking(contents, &lacking))
    return false;
  if (lacking.count < MANY_FILES)
    return true;
  LIST_EACH (root, survey->roots)
    if (root->kind == ROOT_FOLDER && !root->archive &&
        !archive_open(root->path, survey->arena, &root->archive, survey->err))
      return false;
  qsort(lacking.items, lacking.count, sizeof(Digest), compare_digests);
  for (size_t first = 0; first < lacking.count; first += BATCH_SIZE)
    if (!store_batch(contents, lacking.items + first,
                     lacking.count - first < BATCH_SIZE ? lacking.count - first : BATCH_SIZE))
      return false;
  return true;
}

bool contents_store(Survey *survey, const Image *image, const Image *like) {
  Contents contents = contents_of(survey);
  PackedSnapshot packed = {image->snapshot, image->packed, like ? &like->packed.digest : NULL,
                           survey->changed};
  return store_keeps_snapshot(survey->store, image->packed.digest) ||
         ((like || store_ahead(&contents)) &&
          store_put_packed_snapshot(survey->store, &packed, read_content, &contents, survey->err));
}
