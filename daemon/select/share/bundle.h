// bundle.h: a bundle's bytes to its entries and back, in pieces of any size; see docs/formats.md.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "bundle.pb-c.h"

enum { BUNDLE_FORMAT = 1, BUNDLE_ENTRY_LIMIT = 257 << 20 };

// Writers and readers are freed with their arena.
typedef struct BundleWriter BundleWriter;
BundleWriter *bundle_writer_new(Arena *arena);
// Each appends to `out` what bytes are ready. The first refuses an entry over the limit.
bool bundle_write(BundleWriter *writer, const Winnow__BundleEntry *entry, Buffer *out);
void bundle_finish(BundleWriter *writer, Buffer *out);

// The entry lives until the call returns. Nothing vouches for it before bundle_end() succeeds.
typedef bool BundleVisitor(void *context, const Winnow__BundleEntry *entry, Error *err);

typedef struct BundleReader BundleReader;
BundleReader *bundle_reader_new(BundleVisitor *visit, void *context, Arena *arena);
// After a failure the reader is of no further use.
bool bundle_read(BundleReader *reader, Bytes piece, Error *err);
bool bundle_end(BundleReader *reader, Error *err);

// As message_unpack(), but gives NULL sooner than take far more memory than a sound message would.
void *bundle_unpack(Arena *arena, const ProtobufCMessageDescriptor *type, Bytes packed);
