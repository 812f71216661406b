#include "select/rules/stored.h"

#include "base/message.h"

typedef struct Indexed {
  uint64_t version;
  const RecordingIndex *index;
} Indexed;

bool stored_find(const Suite *suite, Bytes id, Arena *arena, StoredRecording *out, Error *err) {
  Winnow__Recording *header;
  *out = (StoredRecording){.suite = suite, .version = store_moment(suite->store).epoch};
  if (!store_list_chunks(suite->store, id, arena, &header, &out->chunks, err))
    return false;
  out->header = header;
  if (header)
    out->version = hash_bytes(out->version, bytes_of_field(header->snapshot));
  LIST_EACH (key, out->chunks)
    out->version = hash_bytes(out->version, *key);
  return true;
}

void stored_cut(StoredRecording *recording, size_t chunk_count) {
  if (chunk_count < recording->chunks.count)
    recording->version = hash_number(recording->version, chunk_count);
  recording->chunks.count = chunk_count;
}

static bool fetch(const void *context, uint32_t number, Arena *arena, Bytes *out, Error *err) {
  const StoredRecording *recording = context;
  return store_get_packed_chunk(recording->suite->store, recording->chunks.items[number], arena,
                                out, err) &&
         (out->data || error_set(err, ERROR_STALE, "its record expired while it was read"));
}

bool stored_open(const StoredRecording *recording, Arena *arena, Reader **out, Error *err) {
  ChunkSource source = {fetch, recording, (uint32_t)recording->chunks.count};
  FileCache *files = recording->suite->files;
  Digest slot = cache_slot("index", "", bytes_of_field(recording->header->id));
  const Indexed *known = files ? cache_get(file_cache_indexes(files), slot, arena) : NULL;
  if (known && known->version == recording->version) {
    *out = reader_new(known->index, source, arena);
    return true;
  }
  Arena *own = arena_new();
  Indexed *indexed = arena_copy(own, &(Indexed){.version = recording->version}, sizeof(Indexed));
  bool ok = index_build(source, own, &indexed->index, err);
  if (ok) {
    if (files)
      cache_put(file_cache_indexes(files), slot, indexed, own);
    arena_retain(arena, own);
    *out = reader_new(indexed->index, source, arena);
  }
  arena_free(own);
  return ok;
}
