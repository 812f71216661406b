#include "select/explain/shelf.h"

#include "base/message.h"
#include "base/text.h"

Shelf *shelf_new(const Suite *suite, Arena *arena) {
  Shelf *shelf = ARENA_NEW(arena, Shelf);
  shelf->suite = suite;
  shelf->arena = arena;
  shelf->present = edition_new(suite->store, suite->snapshot, suite->program, arena);
  table_enter(arena, &shelf->editions, digest_bytes(&suite->snapshot_id))->value = shelf->present;
  return shelf;
}

void *shelf_note_trouble(Shelf *shelf, const Error *err) {
  if (!shelf->trouble)
    shelf->trouble = text_copy(shelf->arena, err->message);
  return NULL;
}

static Edition *edition_of(Shelf *shelf, Bytes id) {
  const TableEntry *known = table_find(&shelf->editions, id);
  if (known)
    return known->value;
  Digest digest = {0};
  const Winnow__Snapshot *snapshot;
  Program *program;
  Error err;
  digest_from_bytes(id, &digest);
  Edition *edition =
      suite_load_snapshot(shelf->suite, digest, shelf->arena, &snapshot, &program, &err)
          ? edition_new(shelf->suite->store, snapshot, program, shelf->arena)
          : shelf_note_trouble(shelf, &err);
  return table_enter(shelf->arena, &shelf->editions, id)->value = edition;
}

static Volume *read_volume(Shelf *shelf, Bytes id) {
  Volume *volume = ARENA_NEW(shelf->arena, Volume);
  Winnow__Recording *header;
  ChunkList chunks = {0};
  Error err;
  if (!store_get_recording(shelf->suite->store, id, shelf->arena, &header, &chunks, &err) ||
      !stored_find(shelf->suite, id, shelf->arena, &volume->stored, &err))
    return shelf_note_trouble(shelf, &err);
  if (!volume->stored.header || volume->stored.chunks.count < chunks.count)
    return NULL;
  stored_cut(&volume->stored, chunks.count); // A JVM may have added to it meanwhile.
  LIST_EACH (chunk, chunks)
    if (!recording_extend(&volume->recording, *chunk, shelf->arena, &err))
      return shelf_note_trouble(shelf, &err);
  volume->edition = header ? edition_of(shelf, bytes_of_field(header->snapshot)) : NULL;
  return volume->edition ? volume : NULL;
}

Volume *shelf_volume(Shelf *shelf, const Winnow__Record *record) {
  if (!record)
    return NULL;
  Bytes id = bytes_of_field(record->recording);
  const TableEntry *known = table_find(&shelf->volumes, id);
  Volume *volume = known ? known->value : read_volume(shelf, id);
  table_enter(shelf->arena, &shelf->volumes, id)->value = volume;
  for (size_t i = 0; volume && i < record->n_spans; i++)
    if (record->spans[i] >= volume->recording.spans.count)
      return NULL;
  return volume;
}

Delta *shelf_delta(Shelf *shelf, Edition *edition) {
  Bytes key = {(const uint8_t *)&edition, sizeof(Edition *)};
  const TableEntry *known = table_find(&shelf->deltas, key);
  if (known || edition == shelf->present)
    return known ? known->value : NULL;
  Delta *delta;
  Error err;
  if (!delta_between(edition, shelf->present, shelf->arena, &delta, &err))
    delta = shelf_note_trouble(shelf, &err);
  return table_enter(shelf->arena, &shelf->deltas, key)->value = delta;
}

RecordList shelf_records(Shelf *shelf, const char *test) {
  RecordList records = {0};
  Error err;
  if (!store_get_records(shelf->suite->store, shelf->suite->id, test, shelf->arena, &records, &err))
    shelf_note_trouble(shelf, &err);
  return records;
}

const Winnow__Record *shelf_basis(RecordList records, const Winnow__Decision *decision) {
  LIST_EACH (record, records)
    if ((*record)->time_micros == decision->record_time_micros)
      return *record;
  return NULL;
}
