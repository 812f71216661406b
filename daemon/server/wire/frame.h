// frame.h: messages on a stream, each after its length as a varint.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { PROTOCOL_VERSION = 1, FRAME_SIZE_LIMIT = 64 << 20 };

// Fails if the message is over the limit.
bool frame_pack(Arena *arena, const void *message, Bytes *out, Error *err);

// Cuts bytes that arrive in any pieces into frames. Its memory grows with what has arrived, not
// with what a length promises. Start one zeroed.
typedef struct FrameReader {
  Buffer input;
  size_t taken; // How much of `input` has been given out.
} FrameReader;

typedef enum FrameState { FRAME_WHOLE, FRAME_PARTIAL, FRAME_BAD } FrameState;

void frame_reader_add(FrameReader *reader, Bytes piece);

// Gives the next message, valid until the reader is used again. FRAME_BAD fills `err`, and is
// final: there is no telling where the next frame starts.
FrameState frame_reader_next(FrameReader *reader, Bytes *out, Error *err);

bool frame_reader_is_empty(const FrameReader *reader);
void frame_reader_clear(FrameReader *reader); // Frees its memory.
