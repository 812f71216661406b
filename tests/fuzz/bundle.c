// Bundles: their reading and checking, the merge into a store, and the judging of the records that
// got in. An input is a bundle, or else a zero byte and frames of BundleEntry, which are made into
// one with the right checksum.
#include "select/share/bundle.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "graph/intake.h"
#include "select/rules/decide.h"
#include "select/rules/inputs.h"
#include "select/share/export.h"
#include "select/share/import.h"
#include "select/share/sound.h"
#include "store/upkeep.h"
#include "support/mutate.h"
#include "support/shop.h"
#include "support/traces.h"

enum { INPUTS_BETWEEN_SWEEPS = 1000 };

static const int64_t DECADE_MICROS = INT64_C(3650) * 86400 * 1000000;

static Shop shop;
static TextList words;

static Winnow__Recording *describe_recording(const Suite *suite, Arena *arena) {
  Winnow__Recording *header = MESSAGE_NEW(arena, recording);
  header->id = header->run = field_of_bytes(arena, bytes_random(arena, RECORDING_ID_SIZE));
  header->suite = field_of_bytes(arena, digest_bytes(&suite->id));
  header->snapshot = field_of_bytes(arena, digest_bytes(&suite->snapshot_id));
  header->time_micros = clock_micros();
  header->recorder_version = UINT32_MAX;
  return header;
}

static void record(Suite *suite, Bytes trace, Arena *arena) {
  const Winnow__Recording *header = describe_recording(suite, arena);
  Intake *intake = intake_new(suite->program, inputs_complete, suite, arena);
  BytesList chunks = frames_split(trace, arena);
  LIST_EACH (packed, chunks) {
    Taken taken;
    Error err;
    FUZZ_SUCCEED(intake_take(intake,
                             message_unpack(arena, &winnow__trace_chunk__descriptor, *packed),
                             arena, &taken, &err),
                 &err);
    LIST_EACH (each, taken.records) {
      (*each)->run = header->run;
      (*each)->time_micros = header->time_micros;
    }
    RecordList records = {taken.records.items, taken.records.count, taken.records.count};
    FUZZ_SUCCEED(store_append(shop.store, header, taken.chunk, records, &err), &err);
  }
}

static Bytes export_all(Arena *arena) {
  Stock stock;
  ItemList items = {0};
  Error err;
  FUZZ_SUCCEED(stock_take(shop.store, NULL, arena, &stock, &err), &err);
  stock.dropped.count = 0; // Those of earlier inputs.
  FUZZ_SUCCEED(export_list_stock(shop.store, &stock, arena, &items, &err), &err);
  Exporter *exporter = exporter_new(shop.store, items, arena);
  Buffer bundle = {.arena = arena};
  for (Winnow__ShareResponse *out = MESSAGE_NEW(arena, share_response); !out->is_last;) {
    FUZZ_SUCCEED(exporter_next(exporter, arena, out, &err), &err);
    buffer_add(&bundle, out->piece.data, out->piece.len);
  }
  return buffer_bytes(&bundle);
}

static void drop_all(Arena *arena) {
  HoldingList holdings;
  Error err;
  FUZZ_SUCCEED(store_list_holdings(shop.store, arena, &holdings, &err), &err);
  LIST_EACH (holding, holdings)
    FUZZ_SUCCEED(store_drop_recording(shop.store, holding->id, &err), &err);
}

// Seeds the entries so far, and this one alone.
static bool seed_entry(void *context, const Winnow__BundleEntry *entry, Error *err) {
  (void)err;
  Buffer *all = context, alone = {.arena = all->arena};
  buffer_add(&alone, "", 1);
  frames_add(&alone, entry);
  frames_add(all, entry);
  if (entry->body_case != WINNOW__BUNDLE_ENTRY__BODY_BLOB) {
    fuzz_seed(buffer_bytes(&alone));
    fuzz_seed(buffer_bytes(all));
  }
  return true;
}

void fuzz_set_up(Arena *arena) {
  shop = shop_open(arena);
  Program *before = shop.suites[SIDE_OLD]->program, *after = shop.suites[SIDE_NEW]->program;
  words = traces_words(before, arena);
  Error err;
  for (Side side = 0; side < SIDE_COUNT; side++) // These keep the snapshots through sweeps.
    FUZZ_SUCCEED(store_append(shop.store, describe_recording(shop.suites[side], arena),
                              MESSAGE_NEW(arena, recording_chunk), (RecordList){0}, &err),
                 &err);
  record(shop.suites[SIDE_OLD], traces_invent(before, after, arena), arena);
  Bytes bundle = export_all(arena);
  Winnow__ShareResponse *counts = MESSAGE_NEW(arena, share_response);
  FUZZ_SUCCEED(import_bytes(shop.store, bundle, counts, &err), &err);
  FUZZ_REQUIRE(counts->records > 0 && counts->new_records == 0);
  drop_all(arena);
  fuzz_seed(bundle);
  Buffer frames = {.arena = arena};
  buffer_add(&frames, "", 1);
  FUZZ_SUCCEED(bundle_read(bundle_reader_new(seed_entry, &frames, arena), bundle, &err), &err);
}

// The files that facts name are read, so they must lie in the project.
static char *confine(const char *path, Arena *arena) {
  return text_replace(arena, path + strspn(path, "/"), "..", "__");
}

// An earlier input's id has been dropped.
static void make_harmless(Winnow__SharedRecording *shared, Arena *arena) {
  for (size_t i = 0; i < shared->n_chunks; i++)
    for (size_t j = 0; j < shared->chunks[i]->n_facts; j++) {
      Winnow__Fact *fact = shared->chunks[i]->facts[j];
      fact->name = confine(fact->name, arena);
      fact->member = confine(fact->member, arena);
    }
  if (!shared->header || shared->header->id.len != RECORDING_ID_SIZE)
    return;
  ProtobufCBinaryData id = field_of_bytes(arena, bytes_random(arena, RECORDING_ID_SIZE));
  for (size_t i = 0; i < shared->n_records; i++)
    if (bytes_equal(bytes_of_field(shared->records[i]->recording),
                    bytes_of_field(shared->header->id)))
      shared->records[i]->recording = id;
  shared->header->id = id;
}

static Bytes bundle_of(Bytes frames, Arena *arena) {
  BundleWriter *writer = bundle_writer_new(arena);
  Buffer bundle = {.arena = arena};
  BytesList entries = frames_split(frames, arena);
  LIST_EACH (packed, entries) {
    Winnow__BundleEntry *entry = message_unpack(arena, &winnow__bundle_entry__descriptor, *packed);
    if (entry && entry->body_case == WINNOW__BUNDLE_ENTRY__BODY_RECORDING)
      make_harmless(entry->recording, arena);
    if (entry)
      bundle_write(writer, entry, &bundle);
  }
  bundle_finish(writer, &bundle);
  return buffer_bytes(&bundle);
}

static bool is_anything(const void *context, const Winnow__Snapshot *snapshot) {
  (void)context, (void)snapshot;
  return true;
}

// With a program of its own, so that no input leaves anything for the next.
static void judge(Arena *arena) {
  Suite suite = *shop.suites[SIDE_NEW];
  RecordList records = {0};
  LIST(Winnow__Test *) tests = {0};
  DecisionList decisions = {0};
  Error err;
  FUZZ_SUCCEED(
      store_adopt_projects(shop.store, shop.project->id, suite.name, is_anything, NULL, &err) &&
          suite_load_snapshot(shop.suites[SIDE_NEW], suite.snapshot_id, arena, &suite.snapshot,
                              &suite.program, &err) &&
          store_latest_records(shop.store, suite.id, arena, &records, &err),
      &err);
  LIST_EACH (each, records)
    LIST_PUSH(arena, &tests, (*each)->test);
  Question question = {.suite = &suite, .tests = tests.items, .test_count = tests.count};
  FUZZ_SUCCEED(decide(&question, arena, &decisions, &err), &err);
}

void fuzz_one(Bytes input, Arena *arena) {
  static unsigned inputs;
  Error err;
  if (++inputs % INPUTS_BETWEEN_SWEEPS == 0)
    FUZZ_SUCCEED(store_collect(shop.store, UINT64_MAX, clock_micros() + DECADE_MICROS, &err), &err);
  bool is_framed = input.size && !input.data[0];
  Bytes bundle = is_framed ? bundle_of((Bytes){input.data + 1, input.size - 1}, arena) : input;
  Winnow__ShareResponse *counts = MESSAGE_NEW(arena, share_response);
  if (!import_bytes(shop.store, bundle, counts, &err)) {
    FUZZ_REQUIRE(err.kind == ERROR_BAD_INPUT);
  } else if (is_framed && counts->new_records) {
    judge(arena);
    FUZZ_SUCCEED(import_bytes(shop.store, export_all(arena), counts, &err), &err);
    FUZZ_REQUIRE(counts->new_records == 0);
  }
  drop_all(arena);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  if (size < 2 || data[0] || !fuzz_random(&seed, 16))
    return LLVMFuzzerMutate(data, size, max_size);
  return 1 + mutate_frames(&winnow__bundle_entry__descriptor, words, data + 1, size - 1,
                           max_size - 1, seed);
}
