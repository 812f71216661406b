// Traces: their intake, the store, the judging of the records after a change, and the queries that
// explain them. An input is a byte that picks a query, and then frames of TraceChunk. The project
// is samples/shop.txt, recorded at its first step and judged at its second.
#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "graph/intake.h"
#include "select/explain/explain.h"
#include "select/rules/decide.h"
#include "select/rules/inputs.h"
#include "support/mutate.h"
#include "support/shop.h"
#include "support/traces.h"

enum { WHY, GRAPH, REACHERS, SUSPECTS, REPORT, COVERAGE, QUERY_COUNT };

static Shop shop;
static TextList words;

void fuzz_set_up(Arena *arena) {
  shop = shop_open(arena);
  Program *before = shop.suites[SIDE_OLD]->program, *after = shop.suites[SIDE_NEW]->program;
  words = traces_words(before, arena);
  const Bytes traces[] = {traces_invent(before, before, arena),
                          traces_invent(before, after, arena)};
  for (size_t i = 0; i < COUNT_OF(traces); i++)
    for (unsigned query = 0; query <= QUERY_COUNT; query++) {
      Buffer input = {.arena = arena};
      buffer_add(&input, &(uint8_t){(uint8_t)query}, 1);
      buffer_add(&input, traces[i].data, traces[i].size);
      fuzz_seed(buffer_bytes(&input));
    }
}

// The files that facts name are read, so they must lie in the project.
static char *confine(const char *path, Arena *arena) {
  return text_format(arena, "%s%s", *path == '/' ? shop.project->root : "",
                     text_replace(arena, path, "..", "__"));
}

static Winnow__TraceChunk *read_chunk(Bytes packed, Arena *arena) {
  Winnow__TraceChunk *chunk = message_unpack(arena, &winnow__trace_chunk__descriptor, packed);
  for (size_t i = 0; chunk && i < chunk->n_facts; i++) {
    chunk->facts[i]->name = confine(chunk->facts[i]->name, arena);
    chunk->facts[i]->member = confine(chunk->facts[i]->member, arena);
  }
  return chunk;
}

// With a program of its own, so that no input leaves anything for the next.
static Suite *fresh_suite(Side side, Arena *arena) {
  Suite *suite = arena_copy(arena, shop.suites[side], sizeof(Suite));
  Error err;
  FUZZ_SUCCEED(suite_load_snapshot(shop.suites[side], suite->snapshot_id, arena, &suite->snapshot,
                                   &suite->program, &err),
               &err);
  return suite;
}

// What the intake accepts, the store takes and its readers accept.
static bool keep(Winnow__Recording *header, const Taken *taken, Recording *read, Arena *arena) {
  RecordList records = {0};
  Error err;
  FUZZ_SUCCEED(recording_extend(read, taken->chunk, arena, &err), &err);
  LIST_EACH (record, taken->records) {
    for (size_t i = 0; i < (*record)->n_spans; i++)
      FUZZ_REQUIRE((*record)->spans[i] < read->spans.count);
    (*record)->recording = header->id;
    (*record)->run = header->run;
    (*record)->time_micros = header->time_micros;
    LIST_PUSH(arena, &records, *record);
  }
  return store_append(shop.store, header, taken->chunk, records, &err);
}

// Returns the id of the recording.
static Bytes record(Suite *suite, BytesList chunks, Arena *arena) {
  Winnow__Recording *header = MESSAGE_NEW(arena, recording);
  header->id = header->run = field_of_bytes(arena, bytes_random(arena, 16));
  header->suite = field_of_bytes(arena, digest_bytes(&suite->id));
  header->snapshot = field_of_bytes(arena, digest_bytes(&suite->snapshot_id));
  header->time_micros = clock_micros();
  header->recorder_version = UINT32_MAX;
  Intake *intake = intake_new(suite->program, inputs_complete, suite, arena);
  Recording read = {0};
  LIST_EACH (packed, chunks) {
    const Winnow__TraceChunk *chunk = read_chunk(*packed, arena);
    Taken taken;
    Error err;
    if (!chunk || !intake_take(intake, chunk, arena, &taken, &err) ||
        !keep(header, &taken, &read, arena))
      break;
  }
  return bytes_of_field(header->id);
}

static DecisionList judge(const Suite *suite, bool by_class, Arena *arena) {
  RecordList records = {0};
  LIST(Winnow__Test *) tests = {0};
  DecisionList decisions = {0};
  Error err;
  FUZZ_SUCCEED(store_latest_records(shop.store, suite->id, arena, &records, &err), &err);
  LIST_EACH (item, records)
    LIST_PUSH(arena, &tests, (*item)->test);
  Question question = {
      .suite = suite, .tests = tests.items, .test_count = tests.count, .by_class = by_class};
  FUZZ_SUCCEED(decide(&question, arena, &decisions, &err), &err);
  LIST_EACH (decision, decisions)
    FUZZ_REQUIRE(*(*decision)->reason);
  return decisions;
}

// A query may fail, but not crash.
static void ask(unsigned query, const char *test, Arena *arena) {
  Error err;
  const char *subject = query == REACHERS ? "shop.Rates.fee" : test;
  const Enquiry *enquiry =
      &(Enquiry){shop.store, shop.files, shop.project, shop.caller, subject, arena, &err};
  if (query == WHY)
    explain_why(enquiry, MESSAGE_NEW(arena, explanation));
  else if (query == GRAPH)
    explain_graph(enquiry, MESSAGE_NEW(arena, test_graph));
  else if (query == REACHERS)
    explain_reachers(enquiry, MESSAGE_NEW(arena, reachers));
  else if (query == SUSPECTS)
    explain_suspects(enquiry, MESSAGE_NEW(arena, suspects));
  else if (query == REPORT)
    explain_report(enquiry, MESSAGE_NEW(arena, report));
  else
    explain_coverage(enquiry, MESSAGE_NEW(arena, line_coverage));
}

// As after a second run, with the same trace, in which the first test failed.
static void explain(unsigned query, BytesList chunks, DecisionList decisions, Arena *arena) {
  Bytes second = record(fresh_suite(SIDE_NEW, arena), chunks, arena);
  Winnow__RunReport *report = MESSAGE_NEW(arena, run_report);
  report->time_micros = clock_micros();
  report->decisions = decisions.items;
  report->n_decisions = decisions.count;
  decisions.items[0]->failed = true;
  Error err;
  FUZZ_SUCCEED(store_put_report(shop.store, shop.project->root, report, &err), &err);
  ask(query, decisions.items[0]->test, arena);
  FUZZ_SUCCEED(store_drop_recording(shop.store, second, &err), &err);
}

void fuzz_one(Bytes input, Arena *arena) {
  if (!input.size)
    return;
  unsigned query = input.data[0];
  BytesList chunks = frames_split((Bytes){input.data + 1, input.size - 1}, arena);
  Bytes first = record(fresh_suite(SIDE_OLD, arena), chunks, arena);
  DecisionList decisions = judge(fresh_suite(SIDE_NEW, arena), query == UINT8_MAX, arena);
  if (query < QUERY_COUNT && decisions.count)
    explain(query, chunks, decisions, arena);
  Error err;
  FUZZ_SUCCEED(store_drop_recording(shop.store, first, &err), &err);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  if (size < 2 || !fuzz_random(&seed, 16))
    return LLVMFuzzerMutate(data, size, max_size);
  if (!fuzz_random(&seed, 4)) // Queries are slow, so most inputs have none.
    data[0] = (uint8_t)(fuzz_random(&seed, 3 * QUERY_COUNT) - 1);
  return 1 + mutate_frames(&winnow__trace_chunk__descriptor, words, data + 1, size - 1,
                           max_size - 1, seed);
}
