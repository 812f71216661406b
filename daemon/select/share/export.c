#include "select/share/export.h"

#include "base/cancel.h"
#include "base/message.h"
#include "select/share/bundle.h"
#include "select/share/scrub.h"
#include "select/share/sound.h"

enum { PIECE_SIZE = 1 << 20 };

struct Exporter {
  Store *store;
  Arena *arena;
  BundleWriter *writer; // NULL once it has finished.
  ItemList items;
  size_t next;
  Table lost;     // The ids of blobs and snapshots that could not be written.
  Buffer pending; // In an arena of its own. One entry may make many pieces.
  size_t given;   // How much of that.
  size_t written;
  uint64_t recordings, records, left_out;
};

static void list_once(ItemKind kind, Bytes id, Table *seen, Arena *arena, ItemList *out) {
  if (id.size && !table_find(seen, id))
    LIST_PUSH(arena, out, (Item){kind, table_enter(arena, seen, id)->key, NULL});
}

void export_list_blobs(const Winnow__SnapshotClass *class, Table *seen, Arena *arena,
                       ItemList *out) {
  list_once(ITEM_BLOB, bytes_of_field(class->digest), seen, arena, out);
  list_once(ITEM_BLOB, bytes_of_field(class->source_digest), seen, arena, out);
}

static bool list_snapshot(Store *store, Digest id, Table *seen, Arena *arena, ItemList *out,
                          Error *err) {
  if (table_find(seen, digest_bytes(&id)))
    return true;
  Arena *scratch = arena_new();
  Winnow__Snapshot *snapshot = NULL;
  bool ok = store_get_snapshot(store, id, scratch, &snapshot, err);
  for (size_t i = 0; snapshot && i < snapshot->n_classes; i++)
    export_list_blobs(snapshot->classes[i], seen, arena, out);
  list_once(ITEM_SNAPSHOT, digest_bytes(&id), seen, arena, out);
  arena_free(scratch);
  return ok;
}

bool export_list_stock(Store *store, const Stock *stock, Arena *arena, ItemList *out, Error *err) {
  Table seen = {0};
  LIST_EACH (id, stock->dropped)
    LIST_PUSH(arena, out, (Item){ITEM_DROPPED, *id, NULL});
  LIST_EACH (holding, stock->holdings) {
    if (!list_snapshot(store, holding->snapshot, &seen, arena, out, err))
      return false;
    LIST_PUSH(arena, out, (Item){ITEM_RECORDING, holding->id, holding});
  }
  return true;
}

static void free_pending(void *exporter) {
  arena_free(((Exporter *)exporter)->pending.arena);
}

Exporter *exporter_new(Store *store, ItemList items, Arena *arena) {
  Exporter *exporter = ARENA_NEW(arena, Exporter);
  *exporter = (Exporter){
      .store = store, .arena = arena, .writer = bundle_writer_new(arena), .items = items};
  arena_defer(arena, free_pending, exporter);
  return exporter;
}

static bool write_entry(Exporter *exporter, const Winnow__BundleEntry *entry) {
  bool fits = bundle_write(exporter->writer, entry, &exporter->pending);
  exporter->written += fits;
  return fits;
}

static bool write_bytes(Exporter *exporter, Winnow__BundleEntry__BodyCase kind, Bytes content) {
  Winnow__BundleEntry entry = WINNOW__BUNDLE_ENTRY__INIT;
  entry.body_case = kind;
  // The members of the union that hold bytes are all of one type.
  entry.blob = (ProtobufCBinaryData){content.size, (uint8_t *)content.data};
  return write_entry(exporter, &entry);
}

static bool lacks_blobs(const Exporter *exporter, Bytes packed, Arena *arena) {
  if (!exporter->lost.entries.count)
    return false;
  const Winnow__Snapshot *snapshot = message_unpack(arena, &winnow__snapshot__descriptor, packed);
  for (size_t i = 0; snapshot && i < snapshot->n_classes; i++)
    if (table_find(&exporter->lost, bytes_of_field(snapshot->classes[i]->digest)) ||
        table_find(&exporter->lost, bytes_of_field(snapshot->classes[i]->source_digest)))
      return true;
  return !snapshot;
}

static bool write_blob(Exporter *exporter, const Item *item, Arena *arena, Error *err) {
  Digest digest;
  Bytes content = {0};
  if (digest_from_bytes(item->id, &digest) &&
      !store_get_blob(exporter->store, digest, arena, &content, err))
    return false;
  bool is_snapshot = item->kind == ITEM_SNAPSHOT;
  if (!content.data || (is_snapshot && lacks_blobs(exporter, content, arena)) ||
      !write_bytes(exporter,
                   is_snapshot ? WINNOW__BUNDLE_ENTRY__BODY_SNAPSHOT
                               : WINNOW__BUNDLE_ENTRY__BODY_BLOB,
                   content))
    table_enter(exporter->arena, &exporter->lost, item->id);
  return true;
}

static Winnow__Provenance *provenance_of(const Holding *holding, Arena *arena) {
  Winnow__Provenance *provenance = MESSAGE_NEW(arena, provenance);
  provenance->suite_name = (char *)holding->suite_name;
  provenance->lasting_marks = holding->known->lasting_marks;
  provenance->n_lasting_marks = holding->known->n_lasting_marks;
  provenance->recent_marks = holding->known->recent_marks;
  provenance->n_recent_marks = holding->known->n_recent_marks;
  return provenance;
}

static bool write_recording(Exporter *exporter, const Holding *holding, Arena *arena, Error *err) {
  Winnow__BundleEntry entry = WINNOW__BUNDLE_ENTRY__INIT;
  entry.body_case = WINNOW__BUNDLE_ENTRY__BODY_RECORDING;
  if (!store_get_shared(exporter->store, holding->id, arena, &entry.recording, err))
    return false;
  if (!entry.recording)
    return true;
  const Winnow__KnownProject *known = holding->known;
  TextList checkouts = {(const char **)known->checkouts, known->n_checkouts, known->n_checkouts};
  scrub_recording(entry.recording, checkouts, arena);
  entry.recording->provenance = provenance_of(holding, arena);
  Error unsound; // Such a recording would have the whole bundle refused.
  if (!sound_recording(entry.recording, NULL, &unsound) ||
      table_find(&exporter->lost, digest_bytes(&holding->snapshot)) ||
      !write_entry(exporter, &entry)) {
    exporter->left_out++;
    return true;
  }
  exporter->recordings++;
  exporter->records += entry.recording->n_records;
  return true;
}

static bool write_item(Exporter *exporter, const Item *item, Error *err) {
  Arena *arena = arena_new();
  bool ok = true;
  if (item->kind == ITEM_DROPPED)
    write_bytes(exporter, WINNOW__BUNDLE_ENTRY__BODY_DROPPED, item->id);
  else if (item->kind == ITEM_RECORDING)
    ok = write_recording(exporter, item->holding, arena, err);
  else
    ok = write_blob(exporter, item, arena, err);
  arena_free(arena);
  return ok;
}

static bool refill(Exporter *exporter, Error *err) {
  free_pending(exporter);
  exporter->pending = (Buffer){.arena = arena_new()};
  exporter->given = 0;
  while (exporter->pending.size < PIECE_SIZE && exporter->next < exporter->items.count)
    if (!cancel_check(err) || !write_item(exporter, &exporter->items.items[exporter->next++], err))
      return false;
  if (exporter->next == exporter->items.count) {
    bundle_finish(exporter->writer, &exporter->pending);
    exporter->writer = NULL;
  }
  return true;
}

bool exporter_next(Exporter *exporter, Arena *arena, Winnow__ShareResponse *out, Error *err) {
  const Buffer *pending = &exporter->pending;
  if (exporter->given == pending->size && !refill(exporter, err))
    return false;
  size_t left = pending->size - exporter->given, size = left < PIECE_SIZE ? left : PIECE_SIZE;
  out->piece = field_of_bytes(arena, (Bytes){pending->data + exporter->given, size});
  exporter->given += size;
  out->is_last = !exporter->writer && size == left;
  out->recordings = exporter->recordings;
  out->records = exporter->records;
  out->left_out = exporter->left_out;
  return true;
}

size_t exporter_count_missing(const Exporter *exporter) {
  return exporter->next - exporter->written;
}
