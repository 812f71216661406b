#include "graph/reader.h"

#include "base/message.h"
#include "base/sparse.h"
#include "graph/chain.h"
#include "model/names.h"

enum { CHUNKS_AT_HAND = 4, SPAN_FACTS_FIELD = 4 };

typedef struct Fetched {
  Arena *arena; // NULL if there is none.
  uint32_t number;
  Bytes packed;
} Fetched;

struct Reader {
  const RecordingIndex *index;
  ChunkSource source;
  Arena *arena;
  Fetched chunks[CHUNKS_AT_HAND];
  Sparse methods, facts, method_names; // Of pointers.
  bool failed;
  Error failure;
};

static void drop_chunks(void *context) {
  Reader *reader = context;
  for (size_t i = 0; i < CHUNKS_AT_HAND; i++)
    arena_free(reader->chunks[i].arena);
}

Reader *reader_new(const RecordingIndex *index, ChunkSource source, Arena *arena) {
  Reader *reader = ARENA_NEW(arena, Reader);
  reader->index = index;
  reader->source = source;
  reader->arena = arena;
  arena_defer(arena, drop_chunks, reader);
  return reader;
}

const RecordingIndex *reader_index(const Reader *reader) {
  return reader->index;
}

bool reader_check(const Reader *reader, Error *err) {
  if (reader->failed)
    *err = reader->failure;
  return !reader->failed;
}

static Bytes fetch_chunk(Reader *reader, uint32_t number) {
  Fetched *chunk = &reader->chunks[number % CHUNKS_AT_HAND];
  if (!reader->failed && (!chunk->arena || chunk->number != number)) {
    arena_free(chunk->arena);
    *chunk = (Fetched){arena_new(), number, {0}};
    reader->failed = !reader->source.fetch(reader->source.context, number, chunk->arena,
                                           &chunk->packed, &reader->failure);
  }
  return reader->failed ? (Bytes){0} : chunk->packed;
}

// The last chunk that starts at or before the item.
static uint32_t chunk_of(const Reader *reader, const Places *places, uint32_t item) {
  uint32_t low = 0, high = reader->index->chunk_count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(places->firsts[middle] <= item ? &low : &high) = middle;
  }
  return low;
}

static void note_damage(Reader *reader) {
  if (!reader->failed)
    error_set(&reader->failure, ERROR_STORE, "a stored recording is not as it was indexed");
  reader->failed = true;
}

static Bytes fetch_item(Reader *reader, const Places *places, uint32_t item) {
  Bytes chunk = fetch_chunk(reader, chunk_of(reader, places, item));
  uint32_t offset = places->offsets[item];
  PackedField field = {0};
  if (offset >= chunk.size ||
      !message_next_field(&(Bytes){chunk.data + offset, chunk.size - offset}, &field))
    note_damage(reader);
  return field.content;
}

static void *unpack_item(Reader *reader, const Places *places, uint32_t item,
                         const ProtobufCMessageDescriptor *type, Arena *arena) {
  void *message = message_unpack(arena, type, fetch_item(reader, places, item));
  if (!message)
    note_damage(reader);
  return message ? message : message_new(arena, type);
}

const Winnow__Method *reader_method(Reader *reader, uint32_t number) {
  Winnow__Method **method = SPARSE_AT(reader->arena, &reader->methods, Winnow__Method *, number);
  if (!*method)
    *method = unpack_item(reader, &reader->index->methods, number - 1, &winnow__method__descriptor,
                          reader->arena);
  return *method;
}

const Winnow__Fact *reader_fact(Reader *reader, uint32_t number) {
  Winnow__Fact **fact = SPARSE_AT(reader->arena, &reader->facts, Winnow__Fact *, number);
  if (!*fact)
    *fact = unpack_item(reader, &reader->index->facts, number, &winnow__fact__descriptor,
                        reader->arena);
  return *fact;
}

const Winnow__Span *reader_span(Reader *reader, uint32_t number, Arena *arena) {
  return unpack_item(reader, &reader->index->spans, number, &winnow__span__descriptor, arena);
}

RunCursor reader_span_facts(Reader *reader, uint32_t number) {
  Bytes rest = fetch_item(reader, &reader->index->spans, number);
  RunCursor cursor = {0};
  for (PackedField field; message_next_field(&rest, &field);)
    if (field.number == SPAN_FACTS_FIELD)
      cursor.rest = field.content;
  if (rest.size)
    note_damage(reader);
  return cursor;
}

static const char *name_of(Reader *reader, uint32_t number) {
  const char **name = SPARSE_AT(reader->arena, &reader->method_names, const char *, number);
  const Winnow__Method *method = reader_method(reader, number);
  if (!*name && !reader->failed)
    *name = name_of_member(reader->arena, method->owner, method->name, method->descriptor);
  return *name ? *name : "";
}

TextList reader_path(Reader *reader, const Winnow__Span *span, uint32_t method, Arena *arena) {
  const RecordingIndex *index = reader->index;
  Arena *scratch = arena_new();
  LinkList links = {0};
  uint32_t fact;
  for (RunCursor cursor = span_facts(span); runs_next(&cursor, &fact);)
    if (index->kinds[fact] == FACT(CALL))
      LIST_PUSH(scratch, &links, (Link){index->fact_methods[fact], index->subjects[fact]});
  IdList chain = chain_find(links, method, scratch);
  TextList path = {0};
  LIST_EACH (number, chain)
    LIST_PUSH(arena, &path, name_of(reader, *number));
  arena_free(scratch);
  return path;
}
