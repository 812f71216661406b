#include "graph/recording.h"

#include "base/message.h"
#include "base/text.h"
#include "model/names.h"

bool fact_is_sound(const Winnow__Fact *fact, size_t method_count) {
  if (fact->method > method_count || fact->callee > method_count || fact->n_ranges % 2)
    return false;
  if (fact->kind == FACT(BLOCK))
    return fact->method != 0;
  if (fact->kind == FACT(CALL))
    return fact->callee != 0;
  return fact->kind > FACT(UNKNOWN) && fact->kind <= FACT(LIBRARY_CALL);
}

static bool damaged(const char *what, Error *err) {
  return error_set(err, ERROR_STORE, "a stored recording has a damaged %s", what);
}

bool recording_extend(Recording *recording, const Winnow__RecordingChunk *chunk, Arena *arena,
                      Error *err) {
  for (size_t i = 0; i < chunk->n_methods; i++)
    LIST_PUSH(arena, &recording->methods, chunk->methods[i]);
  for (size_t i = 0; i < chunk->n_facts; i++) {
    if (!fact_is_sound(chunk->facts[i], recording->methods.count))
      return damaged("fact", err);
    LIST_PUSH(arena, &recording->facts, chunk->facts[i]);
  }
  for (size_t i = 0; i < chunk->n_spans; i++) {
    if (!runs_check(bytes_of_field(chunk->spans[i]->facts), recording->facts.count))
      return damaged("span", err);
    LIST_PUSH(arena, &recording->spans, chunk->spans[i]);
  }
  for (size_t i = 0; i < chunk->n_looks; i++) {
    if (chunk->looks[i] >= recording->facts.count)
      return damaged("look", err);
    LIST_PUSH(arena, &recording->looks, chunk->looks[i]);
  }
  return true;
}

bool fact_covers(const Winnow__Fact *block, uint32_t pc) {
  for (size_t i = 0; i + 1 < block->n_ranges; i += 2)
    if (block->ranges[i] <= pc && pc < block->ranges[i + 1])
      return true;
  return false;
}

const Winnow__Method *recording_method(const Recording *recording, uint32_t number) {
  return recording->methods.items[number - 1];
}

RunCursor span_facts(const Winnow__Span *span) {
  return (RunCursor){.rest = bytes_of_field(span->facts)};
}

const char *span_describe(const Winnow__Span *span, Arena *arena) {
  const char *name = name_dotted(arena, span->name);
  switch (span->kind) {
  case SPAN(SET_UP):
    return *name ? text_format(arena, "the set-up of %s", name) : "the set-up around it";
  case SPAN(TEST):
    return text_format(arena, "the test %s", span->name);
  case SPAN(INITIALISER):
    return text_format(arena, "the initialiser of %s", name);
  case SPAN(CACHED):
    return text_format(arena, "the making of the cached %s", span->name);
  case SPAN(LIBRARY):
    return "what a library read and may have kept";
  case SPAN(SHARED_STATE):
    return text_format(arena, "the code that filled %s", span->name);
  default:
    return "what ran outside all tests";
  }
}

// For each method, the one before it on a shortest path from a method that no call in the span
// leads to; 0 for those.
static uint32_t *find_callers(const Recording *recording, const Winnow__Span *span, Arena *arena) {
  size_t count = recording->methods.count + 1;
  IdList *callees = ARENA_ARRAY(arena, IdList, count), queue = {0};
  uint32_t *callers = ARENA_ARRAY(arena, uint32_t, count), index;
  Bitset called = {0}, reached = {0};
  for (RunCursor cursor = span_facts(span); runs_next(&cursor, &index);) {
    const Winnow__Fact *fact = recording->facts.items[index];
    if (fact->kind == FACT(CALL)) {
      LIST_PUSH(arena, &callees[fact->method], fact->callee);
      bitset_add(arena, &called, fact->callee);
    }
  }
  for (uint32_t method = 0; method < count; method++)
    if (!bitset_has(&called, method) && callees[method].count)
      LIST_PUSH(arena, &queue, method);
  for (size_t next = 0; next < queue.count; next++) {
    uint32_t caller = queue.items[next];
    LIST_EACH (callee, callees[caller])
      if (bitset_add(arena, &reached, *callee)) {
        callers[*callee] = caller;
        LIST_PUSH(arena, &queue, *callee);
      }
  }
  return callers;
}

TextList recording_path(const Recording *recording, const Winnow__Span *span, uint32_t method,
                        Arena *arena) {
  Arena *scratch = arena_new();
  const uint32_t *callers = find_callers(recording, span, scratch);
  IdList backwards = {0};
  for (; method; method = callers[method])
    LIST_PUSH(scratch, &backwards, method);
  TextList path = {0};
  while (backwards.count) {
    const Winnow__Method *step = recording_method(recording, backwards.items[--backwards.count]);
    LIST_PUSH(arena, &path, name_of_member(arena, step->owner, step->name, step->descriptor));
  }
  arena_free(scratch);
  return path;
}
