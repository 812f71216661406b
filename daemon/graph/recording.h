// recording.h: the methods, facts and spans of one JVM, in whose terms its records' graphs are
// told.
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "graph/runs.h"
#include "store.pb-c.h"

#define FACT(kind) WINNOW__FACT__KIND__##kind
#define FACET(facet) WINNOW__FACT__FACET__##facet
#define REACH(reach) WINNOW__FACT__REACH__##reach
#define SPAN(kind) WINNOW__SPAN__KIND__##kind
#define OUTCOME(outcome) WINNOW__OUTCOME__OUTCOME_##outcome

// A zeroed one is empty. Every index in it has been checked.
typedef struct Recording {
  LIST(Winnow__Method *) methods;
  LIST(Winnow__Fact *) facts;
  LIST(Winnow__Span *) spans;
  IdList looks;
} Recording;

// Appends a stored chunk, which must live as long as the recording.
bool recording_extend(Recording *recording, const Winnow__RecordingChunk *chunk, Arena *arena,
                      Error *err);

// Checks every index in a chunk that follows so many methods and facts.
bool recording_check_chunk(const Winnow__RecordingChunk *chunk, size_t method_count,
                           size_t fact_count, Error *err);

// Whether it is about the world outside the classes: a file, a setting or another process.
bool fact_is_input(const Winnow__Fact *fact);

// Whether the fact's methods are among the first `method_count`, and it has those it needs.
bool fact_is_sound(const Winnow__Fact *fact, size_t method_count);

// Whether a BLOCK fact covers the instruction at `pc`.
bool fact_covers(const Winnow__Fact *block, uint32_t pc);
bool ranges_cover(const uint32_t *ranges, size_t count, uint32_t pc);

const Winnow__Method *recording_method(const Recording *recording, uint32_t number); // From 1.
RunCursor span_facts(const Winnow__Span *span);

// "the initialiser of shop.Rates", for people.
const char *span_describe(const Winnow__Span *span, Arena *arena);

// The shortest chain of calls in the span that ends in `method`, as names for people.
TextList recording_path(const Recording *recording, const Winnow__Span *span, uint32_t method,
                        Arena *arena);
