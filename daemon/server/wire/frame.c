#include "server/wire/frame.h"

#include <inttypes.h>
#include <protobuf-c/protobuf-c.h>

enum { VARINT_MORE = 0x80, VARINT_BITS = 7, VARINT_LONGEST = 9 };

static bool check_size(uint64_t size, Error *err) {
  return size <= FRAME_SIZE_LIMIT ||
         error_set(err, ERROR_BAD_INPUT, "a frame of %" PRIu64 " bytes is over the limit of %d MiB",
                   size, FRAME_SIZE_LIMIT >> 20);
}

bool frame_pack(Arena *arena, const void *message, Bytes *out, Error *err) {
  size_t size = protobuf_c_message_get_packed_size(message);
  if (!check_size(size, err))
    return false;
  uint8_t *frame = arena_alloc(arena, VARINT_LONGEST + size, 1);
  size_t header = 0;
  for (; size >= VARINT_MORE; size >>= VARINT_BITS)
    frame[header++] = (uint8_t)(size | VARINT_MORE);
  frame[header++] = (uint8_t)size;
  *out = (Bytes){frame, header + protobuf_c_message_pack(message, frame + header)};
  return true;
}

static Bytes unread(const FrameReader *reader) {
  if (frame_reader_is_empty(reader))
    return (Bytes){0};
  return (Bytes){reader->input.data + reader->taken, reader->input.size - reader->taken};
}

// Frees the frames that were given out.
static void compact(FrameReader *reader) {
  Bytes rest = unread(reader);
  Buffer input = {.arena = arena_new()};
  buffer_add(&input, rest.data, rest.size);
  frame_reader_clear(reader);
  reader->input = input;
}

void frame_reader_add(FrameReader *reader, Bytes piece) {
  if (!reader->input.arena || reader->taken)
    compact(reader);
  buffer_add(&reader->input, piece.data, piece.size);
}

static FrameState read_header(Bytes input, size_t *header, uint64_t *size, Error *err) {
  for (*header = 0, *size = 0; *header < VARINT_LONGEST;) {
    if (*header == input.size)
      return FRAME_PARTIAL;
    uint8_t byte = input.data[*header];
    *size |= (uint64_t)(byte & (VARINT_MORE - 1)) << (VARINT_BITS * *header);
    ++*header;
    if (!(byte & VARINT_MORE))
      return check_size(*size, err) ? FRAME_WHOLE : FRAME_BAD;
  }
  error_set(err, ERROR_BAD_INPUT, "malformed frame: its length takes more than %d bytes",
            VARINT_LONGEST);
  return FRAME_BAD;
}

FrameState frame_reader_next(FrameReader *reader, Bytes *out, Error *err) {
  Bytes input = unread(reader);
  if (!input.size) {
    frame_reader_clear(reader);
    return FRAME_PARTIAL;
  }
  size_t header;
  uint64_t size;
  FrameState state = read_header(input, &header, &size, err);
  if (state != FRAME_WHOLE)
    return state;
  if (size > input.size - header)
    return FRAME_PARTIAL;
  *out = (Bytes){input.data + header, size};
  reader->taken += header + size;
  return FRAME_WHOLE;
}

bool frame_reader_is_empty(const FrameReader *reader) {
  return reader->taken == reader->input.size;
}

void frame_reader_clear(FrameReader *reader) {
  arena_free(reader->input.arena);
  *reader = (FrameReader){0};
}
