#include "graph/intake.h"

#include <stdlib.h>

#include "base/message.h"
#include "base/text.h"
#include "graph/fills.h"
#include "graph/inherit.h"
#include "graph/kept.h"

// The recorder numbers spans without gaps, but may send them in any order.
enum { SPAN_LIMIT = 1 << 24 };

struct Intake {
  Ledger ledger;
  InputCompleter *complete;
  void *context;

  // By the recorder's numbers.
  LIST(Bytes) methods; // Packed.
  IdList method_numbers, fact_indexes;
  Table spans; // To a Part.

  Desk desk;
  uint32_t spans_stored;
};

Intake *intake_new(Program *program, InputCompleter *complete, void *context, Arena *arena) {
  Intake *intake = ARENA_NEW(arena, Intake);
  *intake = (Intake){.ledger = {.arena = arena, .desk = &intake->desk, .method_count = 1},
                     .complete = complete,
                     .context = context};
  desk_open(&intake->desk, program, arena);
  SPARSE_AT(arena, &intake->ledger.methods, KnownMethod, 0);
  return intake;
}

static bool malformed(const char *what, Error *err) {
  return error_set(err, ERROR_BAD_INPUT, "the trace has a malformed %s", what);
}

static bool check_loaded(const Intake *intake, const Winnow__TraceChunk *chunk, Error *err) {
  for (size_t i = 0; i < chunk->n_loaded; i++) {
    const Winnow__LoadedClass *loaded = chunk->loaded[i];
    const ProgramEntry *entry = program_entry(intake->ledger.desk->program, loaded->name);
    if (!entry || !bytes_equal(digest_bytes(&entry->digest), bytes_of_field(loaded->digest)))
      return error_set(err, ERROR_STALE, "%s.class changed while tests ran", loaded->name);
  }
  return true;
}

static bool renumber_method(Intake *intake, uint32_t *method, Error *err) {
  if (!*method)
    return true;
  uint32_t *number = &intake->method_numbers.items[*method - 1];
  if (!*number) {
    const Winnow__Method *named =
        message_unpack(intake->ledger.chunk_arena, &winnow__method__descriptor,
                       intake->methods.items[*method - 1]);
    if (!named)
      return malformed("method", err);
    if (!ledger_method(&intake->ledger, named, number, err))
      return false;
  }
  *method = *number;
  return true;
}

static bool take_facts(Intake *intake, const Winnow__TraceChunk *chunk, Error *err) {
  Arena *arena = intake->ledger.arena;
  for (size_t i = 0; i < chunk->n_methods; i++) {
    LIST_PUSH(arena, &intake->methods, message_pack(arena, chunk->methods[i]));
    LIST_PUSH(arena, &intake->method_numbers, 0);
  }
  for (size_t i = 0; i < chunk->n_facts; i++) {
    if (!fact_is_sound(chunk->facts[i], intake->methods.count))
      return malformed("fact", err);
    Winnow__Fact *fact = message_copy(intake->ledger.chunk_arena, chunk->facts[i]);
    intake->complete(intake->context, fact, intake->ledger.chunk_arena);
    uint32_t index;
    if (!renumber_method(intake, &fact->method, err) ||
        !renumber_method(intake, &fact->callee, err) ||
        !ledger_add_fact(&intake->ledger, fact, &index, err))
      return false;
    LIST_PUSH(arena, &intake->fact_indexes, index);
  }
  return true;
}

static Bytes span_key(const uint32_t *id) {
  return (Bytes){(const uint8_t *)id, sizeof *id};
}

static Part *span_at(const Intake *intake, uint32_t id) {
  const TableEntry *entry = table_find(&intake->spans, span_key(&id));
  return entry ? entry->value : NULL;
}

static void introduce_span(Intake *intake, const Winnow__Span *span) {
  Ledger *ledger = &intake->ledger;
  Part *part = ledger_add_part(ledger, span->kind, text_copy(ledger->arena, span->name));
  table_enter(ledger->arena, &intake->spans, span_key(&span->id))->value = part;
  KnownClass *class = span->kind == SPAN(INITIALISER) ? ledger_class(ledger, span->name) : NULL;
  if (class)
    LIST_PUSH(ledger->arena, &class->initialisers, part);
  if (span->kind == SPAN(LIBRARY))
    ledger->library = part;
}

static void note_maker(Ledger *ledger, const KnownFact *fact, Part *part) {
  const KnownMethod *method = ledger_known(ledger, fact->callee);
  if (fact->kind != FACT(CALL) || !method->is_constructor)
    return;
  IdList *makers = &method->class->makers;
  if (!makers->count || makers->items[makers->count - 1] != part->number)
    LIST_PUSH(ledger->arena, makers, part->number);
}

static bool fill_span(Intake *intake, const Winnow__Span *span, Arena *scratch, Error *err) {
  Ledger *ledger = &intake->ledger;
  Part *part = span_at(intake, span->id);
  if (!runs_check(bytes_of_field(span->facts), intake->fact_indexes.count))
    return malformed("span", err);
  Bitset facts = {0};
  uint32_t sent;
  for (RunCursor cursor = span_facts(span); runs_next(&cursor, &sent);) {
    uint32_t index = intake->fact_indexes.items[sent];
    ledger_gather(ledger, index, scratch, &facts);
    note_maker(ledger, ledger_fact(ledger, index), part);
  }
  Bytes runs = runs_encode(&facts, scratch);
  part->facts = bytes_copy(ledger->arena, runs.data, runs.size);
  part->is_stored = false;
  part->includes.count = 0;
  for (size_t i = 0; i < span->n_includes; i++) {
    if (!span_at(intake, span->includes[i]))
      return malformed("span", err);
    LIST_PUSH(ledger->arena, &part->includes, span_at(intake, span->includes[i]));
  }
  return true;
}

static bool is_recorders(const Winnow__Span *span) {
  return span->id < SPAN_LIMIT && span->kind >= SPAN(JVM) && span->kind <= SPAN(LIBRARY);
}

// Spans come in the order in which they began, but any but a test's may go on after later ones.
static void find_shared_state(Intake *intake, const Winnow__TraceChunk *chunk) {
  for (size_t i = 0; i < chunk->n_spans; i++) {
    Part *span = span_at(intake, chunk->spans[i]->id);
    kept_serve(&intake->ledger, span);
    kept_find(&intake->ledger, span);
    fills_find(&intake->ledger, span);
  }
  for (size_t i = 0; i < chunk->n_spans; i++)
    if (chunk->spans[i]->kind != SPAN(TEST))
      kept_serve(&intake->ledger, span_at(intake, chunk->spans[i]->id));
}

static bool take_spans(Intake *intake, const Winnow__TraceChunk *chunk, Error *err) {
  for (size_t i = 0; i < chunk->n_spans; i++) {
    if (!is_recorders(chunk->spans[i]))
      return malformed("span", err);
    if (!span_at(intake, chunk->spans[i]->id))
      introduce_span(intake, chunk->spans[i]);
  }
  for (size_t i = 0; i < chunk->n_spans; i++) {
    Arena *scratch = arena_new();
    bool ok = fill_span(intake, chunk->spans[i], scratch, err);
    arena_free(scratch);
    if (!ok)
      return false;
  }
  find_shared_state(intake, chunk);
  return true;
}

static uint32_t store_part(Intake *intake, Part *part, Arena *arena, Taken *out) {
  if (!part->is_stored) {
    Winnow__Span *span = MESSAGE_NEW(arena, span);
    span->id = part->stored_id = intake->spans_stored++;
    span->kind = part->kind;
    span->name = (char *)part->name;
    Bytes facts =
        part->kind == SPAN(SHARED_STATE) ? runs_encode(&part->gathered, arena) : part->facts;
    span->facts = (ProtobufCBinaryData){facts.size, (uint8_t *)facts.data};
    MESSAGE_PUSH(arena, out->chunk, spans, span);
    part->is_stored = true;
  }
  return part->stored_id;
}

static bool take_result(Intake *intake, const Winnow__TestResult *result, Arena *arena, Taken *out,
                        Error *err) {
  PartList own = {0};
  for (size_t i = 0; i < result->n_spans && span_at(intake, result->spans[i]); i++)
    LIST_PUSH(arena, &own, span_at(intake, result->spans[i]));
  if (!result->test || !*result->test->name || !own.count || own.count != result->n_spans)
    return malformed("result", err);
  Winnow__Record *record = MESSAGE_NEW(arena, record);
  record->test = result->test;
  record->outcome = result->outcome;
  record->duration_micros = result->duration_micros;
  Arena *scratch = arena_new();
  PartList parts = inherit_all(&intake->ledger, own, scratch);
  LIST_EACH (part, parts)
    MESSAGE_PUSH(arena, record, spans, store_part(intake, *part, arena, out));
  arena_free(scratch);
  LIST_PUSH(arena, &out->records, record);
  return true;
}

// A test's own span is numbered when it begins.
static int compare_starts(const void *a, const void *b) {
  const Winnow__TestResult *first = *(Winnow__TestResult *const *)a;
  const Winnow__TestResult *second = *(Winnow__TestResult *const *)b;
  uint32_t x = first->n_spans ? first->spans[0] : 0, y = second->n_spans ? second->spans[0] : 0;
  return (x > y) - (x < y);
}

static bool take_results(Intake *intake, const Winnow__TraceChunk *chunk, Arena *arena, Taken *out,
                         Error *err) {
  size_t size = sizeof(Winnow__TestResult *);
  Winnow__TestResult **results = arena_copy(arena, chunk->results, chunk->n_results * size);
  qsort(results, chunk->n_results, size, compare_starts);
  for (size_t i = 0; i < chunk->n_results; i++)
    if (!take_result(intake, results[i], arena, out, err))
      return false;
  // What runs outside all tests counts for the records of earlier chunks too.
  for (size_t i = 0; i < chunk->n_spans; i++)
    if (chunk->spans[i]->kind == SPAN(JVM))
      store_part(intake, span_at(intake, chunk->spans[i]->id), arena, out);
  return true;
}

bool intake_take(Intake *intake, const Winnow__TraceChunk *chunk, Arena *arena, Taken *out,
                 Error *err) {
  *out = (Taken){.chunk = MESSAGE_NEW(arena, recording_chunk)};
  intake->ledger.chunk = out->chunk;
  intake->ledger.chunk_arena = arena;
  if (!program_check_depth(intake->desk.program, err))
    return false;
  if (!check_loaded(intake, chunk, err) || !take_facts(intake, chunk, err) ||
      !take_spans(intake, chunk, err) || !take_results(intake, chunk, arena, out, err))
    return false;
  for (size_t i = 0; i < chunk->n_looks; i++) {
    if (chunk->looks[i] >= intake->fact_indexes.count)
      return malformed("look", err);
    MESSAGE_PUSH(arena, out->chunk, looks, intake->fact_indexes.items[chunk->looks[i]]);
  }
  desk_clear(&intake->desk);
  return program_check(intake->desk.program, err);
}
