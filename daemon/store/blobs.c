#include "store/blobs.h"

#include "base/clock.h"
#include "base/message.h"
#include "store/records.h"

// A hold keeps a blob, or a snapshot with all that it names, until a recording does.
static const int64_t HOLD_MICROS = MICROS_PER_DAY;

static void put_blob(Txn *txn, Bytes key, Bytes content) {
  if (!txn_has(txn, SHELF_BLOBS, key))
    txn_put(txn, SHELF_BLOBS, key, content);
}

bool store_put_blobs(Store *store, const Blob *blobs, size_t count, Error *err) {
  Txn txn = txn_write(store);
  do {
    for (size_t i = 0; i < count; i++) {
      Bytes key = digest_bytes(&blobs[i].digest);
      put_blob(&txn, key, blobs[i].content);
      txn_put_number(&txn, SHELF_HELD_BLOBS, key, clock_micros() + HOLD_MICROS);
    }
  } while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

bool store_put_blobs_ahead(Store *store, const Blob *blobs, size_t count, Error *err) {
  Txn txn = txn_write(store);
  do
    for (size_t i = 0; i < count; i++)
      put_blob(&txn, digest_bytes(&blobs[i].digest), blobs[i].content);
  while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

bool store_has_blob(Store *store, Digest digest, bool *out, Error *err) {
  Txn txn = txn_read(store);
  *out = txn_has(&txn, SHELF_BLOBS, digest_bytes(&digest));
  return txn_end(&txn, err);
}

bool store_keep_lacking(Store *store, DigestList *digests, Error *err) {
  Txn txn = txn_read(store);
  size_t count = 0;
  LIST_EACH (digest, *digests)
    if (!txn_has(&txn, SHELF_BLOBS, digest_bytes(digest)))
      digests->items[count++] = *digest;
  digests->count = count;
  return txn_end(&txn, err);
}

bool store_get_blob(Store *store, Digest digest, Arena *arena, Bytes *out, Error *err) {
  Txn txn = txn_read(store);
  Bytes content = txn_get(&txn, SHELF_BLOBS, digest_bytes(&digest));
  *out = content.data ? bytes_copy(arena, content.data, content.size) : content;
  return txn_end(&txn, err);
}

static void fetch_blob(Txn *txn, ProtobufCBinaryData field, BlobReader *read, void *context) {
  Digest digest;
  Bytes key = bytes_of_field(field), content;
  if (!digest_from_bytes(key, &digest) || txn_has(txn, SHELF_BLOBS, key) || !txn_ok(txn))
    return;
  Arena *arena = arena_new();
  Error failure;
  if (read(context, digest, arena, &content, &failure))
    txn_put(txn, SHELF_BLOBS, key, content);
  else
    txn_fail(txn, &failure);
  arena_free(arena);
}

static bool is_kept(Txn *txn, Digest id) {
  return txn_get_number(txn, SHELF_HELD_SNAPSHOTS, digest_bytes(&id)) >
         clock_micros() + HOLD_MICROS / 2;
}

static void write_snapshot(Txn *txn, const PackedSnapshot *given, BlobReader *read, void *context) {
  Bytes key = digest_bytes(&given->packed.digest);
  bool has_like = given->like && is_kept(txn, *given->like);
  for (size_t i = 0; i < (has_like ? given->unlike.count : given->snapshot->n_classes); i++) {
    const Winnow__SnapshotClass *class =
        given->snapshot->classes[has_like ? given->unlike.items[i] : i];
    fetch_blob(txn, class->digest, read, context);
    fetch_blob(txn, class->source_digest, read, context);
  }
  put_blob(txn, key, given->packed.content);
  txn_put_number(txn, SHELF_HELD_SNAPSHOTS, key, clock_micros() + HOLD_MICROS);
}

bool store_keeps_snapshot(Store *store, Digest id) {
  Txn txn = txn_read(store);
  bool keeps = is_kept(&txn, id);
  Error ignored;
  return txn_end(&txn, &ignored) && keeps;
}

bool store_put_packed_snapshot(Store *store, const PackedSnapshot *snapshot, BlobReader *read,
                               void *context, Error *err) {
  if (store_keeps_snapshot(store, snapshot->packed.digest))
    return true;
  Txn txn = txn_write(store);
  do
    write_snapshot(&txn, snapshot, read, context);
  while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

bool store_put_snapshot(Store *store, const Winnow__Snapshot *snapshot, BlobReader *read,
                        void *context, Digest *id, Error *err) {
  Arena *arena = arena_new();
  PackedSnapshot given = {snapshot, .packed.content = message_pack(arena, snapshot)};
  *id = given.packed.digest = digest_of(given.packed.content);
  bool ok = store_put_packed_snapshot(store, &given, read, context, err);
  arena_free(arena);
  return ok;
}

bool store_get_snapshot(Store *store, Digest id, Arena *arena, Winnow__Snapshot **out, Error *err) {
  Txn txn = txn_read(store);
  *out =
      txn_get_message(&txn, SHELF_BLOBS, digest_bytes(&id), &winnow__snapshot__descriptor, arena);
  return txn_end(&txn, err);
}

bool blobs_has_snapshot(Txn *txn, Bytes id) {
  Arena *arena = arena_new();
  Bytes packed = txn_get(txn, SHELF_BLOBS, id);
  const Winnow__Snapshot *snapshot =
      packed.data ? message_unpack(arena, &winnow__snapshot__descriptor, packed) : NULL;
  bool is_whole = snapshot != NULL;
  for (size_t i = 0; is_whole && i < snapshot->n_classes; i++) {
    const Winnow__SnapshotClass *class = snapshot->classes[i];
    is_whole = txn_has(txn, SHELF_BLOBS, bytes_of_field(class->digest)) &&
               (!class->source_digest.len ||
                txn_has(txn, SHELF_BLOBS, bytes_of_field(class->source_digest)));
  }
  arena_free(arena);
  return is_whole;
}

static void mark_snapshot(Txn *txn, Bytes id, NeededBlobs *needed) {
  if (table_find(&needed->snapshots, id))
    return;
  Arena *arena = arena_new();
  const Winnow__Snapshot *snapshot =
      txn_get_message(txn, SHELF_BLOBS, id, &winnow__snapshot__descriptor, arena);
  if (snapshot)
    table_enter(needed->arena, &needed->snapshots, id);
  for (size_t i = 0; snapshot && i < snapshot->n_classes; i++) {
    const Winnow__SnapshotClass *class = snapshot->classes[i];
    table_enter(needed->arena, &needed->contents, bytes_of_field(class->digest));
    table_enter(needed->arena, &needed->contents, bytes_of_field(class->source_digest));
  }
  arena_free(arena);
}

void blobs_mark(Txn *txn, int64_t now, NeededBlobs *needed) {
  Timeline timeline = records_timeline(txn, (Bytes){0});
  LIST_EACH (moment, timeline)
    mark_snapshot(txn, digest_bytes(&moment->snapshot), needed);
  KeyList held = txn_keys(txn, SHELF_HELD_SNAPSHOTS, (Bytes){0}, txn->arena);
  LIST_EACH (id, held)
    if (txn_get_number(txn, SHELF_HELD_SNAPSHOTS, *id) >= now)
      mark_snapshot(txn, *id, needed);
}

void blobs_sweep(Txn *txn, int64_t now, NeededBlobs *needed) {
  blobs_mark(txn, now, needed);
  txn_delete_lapsed(txn, SHELF_HELD_SNAPSHOTS, now);
  txn_delete_lapsed(txn, SHELF_HELD_BLOBS, now);
  KeyList keys = txn_keys(txn, SHELF_BLOBS, (Bytes){0}, txn->arena);
  LIST_EACH (key, keys)
    if (!table_find(&needed->contents, *key) && !table_find(&needed->snapshots, *key) &&
        !txn_has(txn, SHELF_HELD_BLOBS, *key))
      txn_delete(txn, SHELF_BLOBS, *key);
}
