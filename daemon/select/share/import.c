#include "select/share/import.h"

#include "base/cancel.h"
#include "base/message.h"
#include "select/share/bundle.h"
#include "select/share/sound.h"
#include "store/sharing.h"

// Blobs are stored in batches, since each write waits for the disk.
enum { BATCH_BYTES = 16 << 20, BATCH_BLOBS = 4096 };

// The bundle that is being read.
typedef struct Arrival {
  Arena *arena;
  BundleReader *reader;
  bool only_checks;
  Table blobs;     // The digests of those that it has had.
  Table snapshots; // From the id of each that is sound and whole to the names of its classes.
  uint64_t recordings, records, new_records;
} Arrival;

typedef struct Batch {
  Arena *arena;
  LIST(Blob) blobs;
  size_t size;
} Batch;

struct Importer {
  Store *store;
  Arena *arena;
  Table outlines; // From the digest of a class file to its sound_actual_outline().
  Arrival arrival;
  Batch batch;
};

static void clear_batch(Importer *importer) {
  arena_free(importer->batch.arena);
  importer->batch = (Batch){0};
}

static void end_arrival(void *resource) {
  Importer *importer = resource;
  clear_batch(importer);
  arena_free(importer->arrival.arena);
  importer->arrival = (Arrival){0};
}

Importer *importer_new(Store *store, Arena *arena) {
  Importer *importer = ARENA_NEW(arena, Importer);
  *importer = (Importer){.store = store, .arena = arena};
  arena_defer(arena, end_arrival, importer);
  return importer;
}

static bool flush(Importer *importer, Error *err) {
  const Batch *batch = &importer->batch;
  bool ok = !batch->blobs.count ||
            store_put_blobs(importer->store, batch->blobs.items, batch->blobs.count, err);
  clear_batch(importer);
  return ok;
}

static bool keep_blob(Importer *importer, Digest digest, Bytes content, Error *err) {
  Batch *batch = &importer->batch;
  table_enter(importer->arrival.arena, &importer->arrival.blobs, digest_bytes(&digest));
  if (importer->arrival.only_checks)
    return true;
  if (!batch->arena)
    batch->arena = arena_new();
  LIST_PUSH(batch->arena, &batch->blobs,
            (Blob){digest, bytes_copy(batch->arena, content.data, content.size)});
  batch->size += content.size;
  return (batch->size < BATCH_BYTES && batch->blobs.count < BATCH_BLOBS) || flush(importer, err);
}

static uint64_t outline_of(Importer *importer, Digest digest, Bytes content) {
  TableEntry *slot = table_enter(importer->arena, &importer->outlines, digest_bytes(&digest));
  if (!slot->value)
    slot->value =
        arena_copy(importer->arena, &(uint64_t){sound_actual_outline(content)}, sizeof(uint64_t));
  return *(uint64_t *)slot->value;
}

static bool take_blob(Importer *importer, Bytes content, Error *err) {
  Digest digest = digest_of(content);
  outline_of(importer, digest, content);
  return keep_blob(importer, digest, content, err);
}

static bool has_blob(const Importer *importer, ProtobufCBinaryData field, bool *out, Error *err) {
  Digest digest;
  *out = !digest_from_bytes(bytes_of_field(field), &digest) ||
         table_find(&importer->arrival.blobs, digest_bytes(&digest));
  return *out || store_has_blob(importer->store, digest, out, err);
}

// The class file is in the bundle or in the store.
static bool check_class(Importer *importer, const Winnow__SnapshotClass *class, Error *err) {
  Arena *arena = arena_new();
  Digest digest = {0};
  Bytes content = {0};
  digest_from_bytes(bytes_of_field(class->digest), &digest);
  bool ok = (table_find(&importer->outlines, digest_bytes(&digest)) ||
             store_get_blob(importer->store, digest, arena, &content, err)) &&
            (outline_of(importer, digest, content) == sound_claimed_outline(class) ||
             sound_refuse("class", err));
  arena_free(arena);
  return ok;
}

static void approve(Arrival *arrival, Digest id, const Winnow__Snapshot *snapshot) {
  Table *names = ARENA_NEW(arrival->arena, Table);
  for (size_t i = 0; i < snapshot->n_classes; i++)
    table_add(arrival->arena, names, snapshot->classes[i]->name);
  table_enter(arrival->arena, &arrival->snapshots, digest_bytes(&id))->value = names;
}

// A snapshot whose blobs have yet to come is no fault, but is not approved.
static bool check_snapshot(Importer *importer, Digest id, Bytes packed, Arena *arena, Error *err) {
  const Winnow__Snapshot *snapshot = bundle_unpack(arena, &winnow__snapshot__descriptor, packed);
  if (!snapshot)
    return sound_refuse("snapshot", err);
  if (!sound_snapshot(snapshot, err))
    return false;
  for (size_t i = 0; i < snapshot->n_classes; i++) {
    const Winnow__SnapshotClass *class = snapshot->classes[i];
    bool has_class, has_source;
    if (!has_blob(importer, class->digest, &has_class, err) ||
        !has_blob(importer, class->source_digest, &has_source, err))
      return false;
    if (!has_class || !has_source)
      return true;
    if (!check_class(importer, class, err))
      return false;
  }
  approve(&importer->arrival, id, snapshot);
  return true;
}

static bool take_snapshot(Importer *importer, Bytes packed, Error *err) {
  Arena *arena = arena_new();
  Digest id = digest_of(packed);
  bool ok =
      check_snapshot(importer, id, packed, arena, err) && keep_blob(importer, id, packed, err);
  arena_free(arena);
  return ok;
}

static bool find_classes(Importer *importer, Digest id, const Table **out, Error *err) {
  const Table *snapshots = &importer->arrival.snapshots;
  if (!table_find(snapshots, digest_bytes(&id))) {
    Arena *arena = arena_new();
    Bytes packed;
    bool ok = store_get_blob(importer->store, id, arena, &packed, err) &&
              (!packed.data || check_snapshot(importer, id, packed, arena, err));
    arena_free(arena);
    if (!ok)
      return false;
  }
  const TableEntry *approved = table_find(snapshots, digest_bytes(&id));
  *out = approved ? approved->value : NULL;
  return approved || error_set(err, ERROR_BAD_INPUT, "a recording comes without its classes");
}

static bool take_recording(Importer *importer, const Winnow__SharedRecording *shared, Error *err) {
  Arrival *arrival = &importer->arrival;
  Digest snapshot;
  if (!shared->header || !digest_from_bytes(bytes_of_field(shared->header->snapshot), &snapshot))
    return sound_refuse("recording", err);
  const Table *classes = NULL;
  uint64_t gained = 0;
  if (!flush(importer, err) || !find_classes(importer, snapshot, &classes, err) ||
      !sound_recording(shared, classes, err) ||
      (!arrival->only_checks && !store_merge(importer->store, shared, &gained, err)))
    return false;
  arrival->recordings++;
  arrival->records += shared->n_records;
  arrival->new_records += gained;
  return true;
}

static bool take_dropped(const Importer *importer, Bytes id, Error *err) {
  if (id.size != RECORDING_ID_SIZE)
    return sound_refuse("id", err);
  return importer->arrival.only_checks || store_drop_recording(importer->store, id, err);
}

static bool take_entry(void *context, const Winnow__BundleEntry *entry, Error *err) {
  if (!cancel_check(err))
    return false;
  switch (entry->body_case) {
  case WINNOW__BUNDLE_ENTRY__BODY_BLOB:
    return take_blob(context, bytes_of_field(entry->blob), err);
  case WINNOW__BUNDLE_ENTRY__BODY_SNAPSHOT:
    return take_snapshot(context, bytes_of_field(entry->snapshot), err);
  case WINNOW__BUNDLE_ENTRY__BODY_RECORDING:
    return take_recording(context, entry->recording, err);
  case WINNOW__BUNDLE_ENTRY__BODY_DROPPED:
    return take_dropped(context, bytes_of_field(entry->dropped), err);
  default:
    return sound_refuse("entry", err);
  }
}

bool importer_take(Importer *importer, const Winnow__ShareRequest__Import *request,
                   Winnow__ShareResponse *out, Error *err) {
  Arrival *arrival = &importer->arrival;
  if (request->is_first) {
    end_arrival(importer);
    arrival->arena = arena_new();
    arrival->reader = bundle_reader_new(take_entry, importer, arrival->arena);
    arrival->only_checks = request->only_check;
  }
  if (!arrival->reader)
    return error_set(err, ERROR_BAD_INPUT, "this connection has begun no import");
  bool ok = bundle_read(arrival->reader, bytes_of_field(request->piece), err) &&
            (!request->is_last || (bundle_end(arrival->reader, err) && flush(importer, err)));
  out->recordings = arrival->recordings;
  out->records = arrival->records;
  out->new_records = arrival->new_records;
  if (!ok || request->is_last)
    end_arrival(importer);
  return ok;
}

bool import_bytes(Store *store, Bytes bundle, Winnow__ShareResponse *out, Error *err) {
  Arena *arena = arena_new();
  Importer *importer = importer_new(store, arena);
  Winnow__ShareRequest__Import *request = MESSAGE_NEW(arena, share_request__import);
  request->piece = (ProtobufCBinaryData){bundle.size, (uint8_t *)bundle.data};
  request->is_first = request->is_last = request->only_check = true;
  bool ok = importer_take(importer, request, out, err);
  request->only_check = false;
  ok = ok && importer_take(importer, request, out, err);
  arena_free(arena);
  return ok;
}
