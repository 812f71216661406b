// reader.h: the methods, facts and spans of an indexed recording, each fetched when it is first
// asked for. A reader is used by one thread at a time.
//
// What cannot be fetched looks blank. Whoever draws a conclusion checks reader_check() afterwards.
#pragma once

#include "graph/index.h"

typedef struct Reader Reader;

// The reader and all that it gives out live in `arena`.
Reader *reader_new(const RecordingIndex *index, ChunkSource source, Arena *arena);
const RecordingIndex *reader_index(const Reader *reader);
bool reader_check(const Reader *reader, Error *err);

const Winnow__Method *reader_method(Reader *reader, uint32_t number); // From 1.
const Winnow__Fact *reader_fact(Reader *reader, uint32_t number);
const Winnow__Span *reader_span(Reader *reader, uint32_t number, Arena *arena); // Fetched anew.

// A span's facts alone. The cursor is valid until the reader is next used.
RunCursor reader_span_facts(Reader *reader, uint32_t number);

// As recording_path(). The names live as long as the reader.
TextList reader_path(Reader *reader, const Winnow__Span *span, uint32_t method, Arena *arena);
