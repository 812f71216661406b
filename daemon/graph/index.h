// index.h: the way from a class or method to its facts in a stored recording, and from those to the
// spans that have them. It is a small part of the recording's size, since it says only where things
// lie in the chunks; reader.h fetches them. It never changes, and threads may share it.
//
// Each fact has one subject: a block's is its method, a call's its callee, and any other's its
// name. Names are known by their hashes, so a list may have a stranger in it, but lacks nothing.
#pragma once

#include "base/hashes.h"
#include "base/table.h"
#include "graph/recording.h"

// Lists of numbers, by number.
typedef struct Postings {
  uint32_t *starts, *items;
} Postings;

// Where each item of one of the chunks' fields lies.
typedef struct Places {
  uint32_t count;
  uint32_t *offsets; // In its chunk.
  uint32_t *firsts;  // For each chunk, the number of its first item.
} Places;

// Facts that are the same input, but for the method that read it.
typedef struct IndexedInput {
  Bytes packed; // A Fact.
  IdList facts;
} IndexedInput;

// Spans are listed in groups of neighbours, which have much in common.
enum { SPANS_PER_GROUP = 16 };

typedef struct RecordingIndex {
  uint32_t chunk_count;
  Places methods, facts, spans; // Methods count from 0 here, and from 1 everywhere else.

  // By fact. The subject of a block or call is a method's number, and names are numbered after
  // those.
  uint8_t *kinds;
  uint32_t *fact_methods, *subjects;

  Hashes names;
  Hashes families; // Of each name, as numbered_family() gives it.
  Postings methods_by_name, looks_by_name, facts_by_subject, groups_by_subject;

  IdList looks;
  IdList
      intrusions; // Looks that mocked a class or wrote a final field; calls on foreign receivers.
  IdList jvm_spans;
  LIST(IndexedInput) inputs;
} RecordingIndex;

// Gives a packed RecordingChunk, which must be the same whenever it is asked for.
typedef struct ChunkSource {
  bool (*fetch)(const void *context, uint32_t number, Arena *arena, Bytes *out, Error *err);
  const void *context;
  uint32_t count;
} ChunkSource;

// Reads and checks every chunk. Fails if the work is cancelled.
bool index_build(ChunkSource source, Arena *arena, const RecordingIndex **out, Error *err);

// Each list lies in the index, and all but the last are in order.
IdList index_methods_of(const RecordingIndex *index, const char *class_name);
IdList index_facts_of_method(const RecordingIndex *index, uint32_t method);
IdList index_facts_named(const RecordingIndex *index, const char *name);
IdList index_looks_at(const RecordingIndex *index, const char *name); // In the order of `looks`.

// Those of `facts` that are of one kind.
IdList index_of_kind(const RecordingIndex *index, IdList facts, Winnow__Fact__Kind kind,
                     Arena *arena);

// Spans that may have one of the facts. No other has any.
Bitset index_find_spans(const RecordingIndex *index, const Bitset *facts, Arena *arena);

// Whether any fact or method names a class of the family, which is given by index_hash_family().
bool index_mentions(const RecordingIndex *index, uint64_t family);
uint64_t index_hash_family(const char *class_name);
