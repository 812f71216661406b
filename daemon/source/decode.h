// decode.h: the text of a Java file as a compiler sees it, however it was saved.
#pragma once

#include "base/bytes.h"
#include "base/list.h"

// UTF-8 with LF line ends, no byte-order mark and no Unicode escapes. It may hold zero bytes and
// lone surrogates, since literals can. A terminator follows it.
typedef struct SourceText {
  const char *data;
  uint32_t size;
  IdList escaped_breaks;   // The offsets of line ends that were escapes, and so end no true line.
  const struct Node *tree; // If it has been parsed ahead; see parse_ahead.h.
} SourceText;

// Takes at most FILE_SIZE_LIMIT bytes of UTF-8 or UTF-16. Anything else is read as Windows-1252,
// which includes the printable part of Latin-1.
SourceText source_decode(Bytes raw, Arena *arena);

// The same bytes for people to read: escapes and line ends stay, and a zero byte is a space.
const char *source_as_written(Bytes raw, Arena *arena);

// The line of the saved file, from 1, for an offset that has `breaks` line ends before it.
uint32_t source_true_line(const SourceText *text, uint32_t offset, uint32_t breaks);
uint32_t source_line_at(const SourceText *text, uint32_t offset); // Counts the line ends itself.
