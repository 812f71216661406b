#include "select/share/bundle.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/digest.h"
#include "base/message.h"
#include "base/text.h"

enum {
  LEVEL = 6,
  WINDOW_LOG = 23,
  BLOCK_SIZE = 64 << 10,
  TITLE_LIMIT = 32,
  LENGTH_SIZE = 4,
  // A bundle may expand to this much, and so many times its size on top.
  FREE_EXPANSION = BUNDLE_ENTRY_LIMIT,
  EXPANSION_RATIO = 1000,
  // The same for a message and its memory.
  FREE_MEMORY = 1 << 20,
  MEMORY_RATIO = 64,
  MEMORY_LIMIT = 1 << 30,
};

static const char TITLE[] = "winnow bundle ";

// A frame that Zstandard skips, with the digest of all that came before it.
typedef struct Trailer {
  uint32_t magic, size;
  Digest digest;
} Trailer;

static Trailer trailer_of(Digester **digester) {
  Digest digest = digester_finish(*digester);
  *digester = NULL;
  return (Trailer){htole32(ZSTD_MAGIC_SKIPPABLE_START), htole32(sizeof digest), digest};
}

static void free_digester(void *place) {
  Digester *digester = *(Digester **)place;
  if (digester)
    digester_finish(digester);
}

struct BundleWriter {
  ZSTD_CCtx *zstd;
  Digester *digester;
  bool has_title;
  uint8_t block[BLOCK_SIZE];
};

static void free_compressor(void *zstd) {
  ZSTD_freeCCtx(zstd);
}

BundleWriter *bundle_writer_new(Arena *arena) {
  BundleWriter *writer = ARENA_NEW(arena, BundleWriter);
  writer->zstd = ZSTD_createCCtx();
  if (!writer->zstd)
    abort();
  writer->digester = digester_new();
  arena_defer(arena, free_compressor, writer->zstd);
  arena_defer(arena, free_digester, (void *)&writer->digester);
  ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel, LEVEL);
  ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_windowLog, WINDOW_LOG);
  return writer;
}

static void compress(BundleWriter *writer, Bytes content, ZSTD_EndDirective step, Buffer *out) {
  ZSTD_inBuffer input = {content.data, content.size, 0};
  size_t pending;
  do {
    ZSTD_outBuffer output = {writer->block, sizeof writer->block, 0};
    pending = ZSTD_compressStream2(writer->zstd, &output, &input, step);
    if (ZSTD_isError(pending))
      abort(); // Memory has run out.
    digester_add(writer->digester, (Bytes){writer->block, output.pos});
    buffer_add(out, writer->block, output.pos);
  } while (step == ZSTD_e_end ? pending > 0 : input.pos < input.size);
}

static void write_title(BundleWriter *writer, Buffer *out) {
  if (!writer->has_title)
    compress(writer, bytes_of_text(text_format(out->arena, "%s%d\n", TITLE, BUNDLE_FORMAT)),
             ZSTD_e_continue, out);
  writer->has_title = true;
}

bool bundle_write(BundleWriter *writer, const Winnow__BundleEntry *entry, Buffer *out) {
  if (winnow__bundle_entry__get_packed_size(entry) > BUNDLE_ENTRY_LIMIT)
    return false;
  Arena *arena = arena_new();
  Bytes packed = message_pack(arena, entry);
  // Only a recording takes much more memory than its bytes do.
  bool is_readable = entry->body_case != WINNOW__BUNDLE_ENTRY__BODY_RECORDING ||
                     bundle_unpack(arena, &winnow__bundle_entry__descriptor, packed);
  if (is_readable) {
    uint32_t length = htobe32((uint32_t)packed.size);
    write_title(writer, out);
    compress(writer, (Bytes){(const uint8_t *)&length, LENGTH_SIZE}, ZSTD_e_continue, out);
    compress(writer, packed, ZSTD_e_continue, out);
  }
  arena_free(arena);
  return is_readable;
}

void bundle_finish(BundleWriter *writer, Buffer *out) {
  write_title(writer, out);
  compress(writer, bytes_of_text(""), ZSTD_e_end, out);
  Trailer trailer = trailer_of(&writer->digester);
  buffer_add(out, &trailer, sizeof trailer);
}

typedef struct Budget {
  Arena *arena;
  size_t left;
} Budget;

static void *allocate(void *context, size_t size) {
  Budget *budget = context;
  if (size > budget->left)
    return NULL;
  budget->left -= size;
  return arena_alloc(budget->arena, 1, size);
}

static void keep(void *context, void *memory) {
  (void)context, (void)memory;
}

void *bundle_unpack(Arena *arena, const ProtobufCMessageDescriptor *type, Bytes packed) {
  size_t fair = FREE_MEMORY + packed.size * MEMORY_RATIO;
  Budget budget = {arena, fair < MEMORY_LIMIT ? fair : MEMORY_LIMIT};
  ProtobufCAllocator allocator = {allocate, keep, &budget};
  return protobuf_c_message_unpack(type, &allocator, packed.size, packed.data);
}

typedef enum Part { PART_TITLE, PART_LENGTH, PART_ENTRY, PART_TRAILER } Part;

struct BundleReader {
  BundleVisitor *visit;
  void *context;
  ZSTD_DCtx *zstd;
  Digester *digester;
  uint64_t compressed, expanded;
  Part part;
  size_t wanted;   // The size of that part, if it is not the title.
  Buffer gathered; // What has come of it, in an arena of its own.
  uint8_t block[BLOCK_SIZE];
};

static void free_reader(void *resource) {
  BundleReader *reader = resource;
  ZSTD_freeDCtx(reader->zstd);
  free_digester((void *)&reader->digester);
  arena_free(reader->gathered.arena);
}

static void expect(BundleReader *reader, Part part, size_t size) {
  arena_free(reader->gathered.arena);
  reader->gathered = (Buffer){.arena = arena_new()};
  reader->part = part;
  reader->wanted = size;
}

BundleReader *bundle_reader_new(BundleVisitor *visit, void *context, Arena *arena) {
  BundleReader *reader = ARENA_NEW(arena, BundleReader);
  reader->visit = visit;
  reader->context = context;
  reader->zstd = ZSTD_createDCtx();
  if (!reader->zstd)
    abort();
  reader->digester = digester_new();
  expect(reader, PART_TITLE, 0);
  arena_defer(arena, free_reader, reader);
  return reader;
}

static bool not_a_bundle(Error *err) {
  return error_set(err, ERROR_BAD_INPUT, "it is not a bundle of winnow's");
}

static bool damaged(const char *how, Error *err) {
  return error_set(err, ERROR_BAD_INPUT, "the bundle is damaged: %s", how);
}

static bool check_title(BundleReader *reader, Error *err) {
  const char *title = buffer_text(&reader->gathered);
  if (!text_starts_with(title, TITLE))
    return not_a_bundle(err);
  char *end;
  long format = strtol(title + strlen(TITLE), &end, 10);
  if (format > BUNDLE_FORMAT)
    return error_set(err, ERROR_BAD_INPUT,
                     "the bundle has format %ld, and this winnow reads format %d; upgrade winnow",
                     format, BUNDLE_FORMAT);
  if (format < 1 || *end != '\n')
    return not_a_bundle(err);
  expect(reader, PART_LENGTH, LENGTH_SIZE);
  return true;
}

static bool finish_length(BundleReader *reader, Error *err) {
  uint32_t length;
  memcpy(&length, reader->gathered.data, LENGTH_SIZE);
  length = be32toh(length);
  if (!length)
    return damaged("an entry is empty", err);
  if (length > BUNDLE_ENTRY_LIMIT)
    return error_set(err, ERROR_BAD_INPUT,
                     "an entry of the bundle is larger than the limit of %d MiB",
                     BUNDLE_ENTRY_LIMIT >> 20);
  expect(reader, PART_ENTRY, length);
  return true;
}

static bool finish_entry(BundleReader *reader, Error *err) {
  const Winnow__BundleEntry *entry = bundle_unpack(
      reader->gathered.arena, &winnow__bundle_entry__descriptor, buffer_bytes(&reader->gathered));
  bool ok =
      entry ? reader->visit(reader->context, entry, err) : damaged("an entry cannot be read", err);
  expect(reader, PART_LENGTH, LENGTH_SIZE);
  return ok;
}

static bool finish_part(BundleReader *reader, Error *err) {
  const Buffer *gathered = &reader->gathered;
  if (reader->part == PART_TITLE)
    return (gathered->data[gathered->size - 1] != '\n' && gathered->size < TITLE_LIMIT) ||
           check_title(reader, err);
  if (gathered->size < reader->wanted)
    return true;
  return reader->part == PART_LENGTH ? finish_length(reader, err) : finish_entry(reader, err);
}

static bool take_content(BundleReader *reader, Bytes content, Error *err) {
  reader->expanded += content.size;
  if (reader->expanded > FREE_EXPANSION + reader->compressed * EXPANSION_RATIO)
    return error_set(err, ERROR_BAD_INPUT,
                     "the bundle expands beyond the limit of %d MiB and %d times its size",
                     FREE_EXPANSION >> 20, EXPANSION_RATIO);
  while (content.size) {
    size_t size = reader->part == PART_TITLE ? 1 : reader->wanted - reader->gathered.size;
    size = size < content.size ? size : content.size;
    buffer_add(&reader->gathered, content.data, size);
    content = (Bytes){content.data + size, content.size - size};
    if (!finish_part(reader, err))
      return false;
  }
  return true;
}

static bool end_content(BundleReader *reader, Error *err) {
  if (reader->part == PART_TITLE)
    return not_a_bundle(err);
  if (reader->part != PART_LENGTH || reader->gathered.size)
    return damaged("it ends within an entry", err);
  expect(reader, PART_TRAILER, sizeof(Trailer));
  return true;
}

static bool expand(BundleReader *reader, ZSTD_inBuffer *input, Error *err) {
  ZSTD_outBuffer output;
  do {
    output = (ZSTD_outBuffer){reader->block, sizeof reader->block, 0};
    size_t start = input->pos, pending = ZSTD_decompressStream(reader->zstd, &output, input);
    if (ZSTD_isError(pending))
      return ZSTD_getErrorCode(pending) == ZSTD_error_prefix_unknown
                 ? not_a_bundle(err)
                 : damaged("it cannot be decompressed", err);
    digester_add(reader->digester,
                 (Bytes){(const uint8_t *)input->src + start, input->pos - start});
    reader->compressed += input->pos - start;
    if (!take_content(reader, (Bytes){reader->block, output.pos}, err))
      return false;
    if (!pending)
      return end_content(reader, err);
  } while (input->pos < input->size || output.pos == output.size);
  return true;
}

bool bundle_read(BundleReader *reader, Bytes piece, Error *err) {
  if (!piece.size)
    return true;
  ZSTD_inBuffer input = {piece.data, piece.size, 0};
  if (reader->part != PART_TRAILER && !expand(reader, &input, err))
    return false;
  if (reader->part != PART_TRAILER)
    return true;
  if (piece.size - input.pos > reader->wanted - reader->gathered.size)
    return damaged("something follows its end", err);
  buffer_add(&reader->gathered, piece.data + input.pos, piece.size - input.pos);
  return true;
}

bool bundle_end(BundleReader *reader, Error *err) {
  if (reader->part == PART_TITLE && reader->compressed < sizeof(uint32_t))
    return not_a_bundle(err);
  if (reader->part != PART_TRAILER || reader->gathered.size < reader->wanted)
    return damaged("it is cut short", err);
  Trailer trailer = trailer_of(&reader->digester);
  return memcmp(&trailer, reader->gathered.data, sizeof trailer) == 0 ||
         damaged("its checksum does not match", err);
}
