#include "graph/recording.h"

#include "base/message.h"
#include "base/text.h"
#include "graph/chain.h"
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

bool fact_is_input(const Winnow__Fact *fact) {
  return fact->kind >= FACT(FILE_KIND) && fact->kind <= FACT(CONNECTION);
}

static bool damaged(const char *what, Error *err) {
  return error_set(err, ERROR_STORE, "a stored recording has a damaged %s", what);
}

bool recording_check_chunk(const Winnow__RecordingChunk *chunk, size_t method_count,
                           size_t fact_count, Error *err) {
  for (size_t i = 0; i < chunk->n_facts; i++)
    if (!fact_is_sound(chunk->facts[i], method_count + chunk->n_methods))
      return damaged("fact", err);
  for (size_t i = 0; i < chunk->n_spans; i++)
    if (!runs_check(bytes_of_field(chunk->spans[i]->facts), fact_count + chunk->n_facts))
      return damaged("span", err);
  for (size_t i = 0; i < chunk->n_looks; i++)
    if (chunk->looks[i] >= fact_count + chunk->n_facts)
      return damaged("look", err);
  return true;
}

bool recording_extend(Recording *recording, const Winnow__RecordingChunk *chunk, Arena *arena,
                      Error *err) {
  if (!recording_check_chunk(chunk, recording->methods.count, recording->facts.count, err))
    return false;
  for (size_t i = 0; i < chunk->n_methods; i++)
    LIST_PUSH(arena, &recording->methods, chunk->methods[i]);
  for (size_t i = 0; i < chunk->n_facts; i++)
    LIST_PUSH(arena, &recording->facts, chunk->facts[i]);
  for (size_t i = 0; i < chunk->n_spans; i++)
    LIST_PUSH(arena, &recording->spans, chunk->spans[i]);
  for (size_t i = 0; i < chunk->n_looks; i++)
    LIST_PUSH(arena, &recording->looks, chunk->looks[i]);
  return true;
}

bool ranges_cover(const uint32_t *ranges, size_t count, uint32_t pc) {
  for (size_t i = 0; i + 1 < count; i += 2)
    if (ranges[i] <= pc && pc < ranges[i + 1])
      return true;
  return false;
}

bool fact_covers(const Winnow__Fact *block, uint32_t pc) {
  return ranges_cover(block->ranges, block->n_ranges, pc);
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

TextList recording_path(const Recording *recording, const Winnow__Span *span, uint32_t method,
                        Arena *arena) {
  Arena *scratch = arena_new();
  LinkList links = {0};
  uint32_t index;
  for (RunCursor cursor = span_facts(span); runs_next(&cursor, &index);) {
    const Winnow__Fact *fact = recording->facts.items[index];
    if (fact->kind == FACT(CALL))
      LIST_PUSH(scratch, &links, (Link){fact->method, fact->callee});
  }
  IdList chain = chain_find(links, method, scratch);
  TextList path = {0};
  LIST_EACH (number, chain) {
    const Winnow__Method *step = recording_method(recording, *number);
    LIST_PUSH(arena, &path, name_of_member(arena, step->owner, step->name, step->descriptor));
  }
  arena_free(scratch);
  return path;
}
