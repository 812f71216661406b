#include "select/tested/history.h"

#include "base/message.h"
#include "graph/recording.h"
#include "select/discovery.h"
#include "select/suite/image.h"

typedef struct Reader {
  const SourceFileList *sources; // Of each side.
  Store *store;
  Arena *arena;
  Error *err;
  Table checkouts, suites; // Sets.
  Table snapshots;         // An id to Stored.
  Table recordings;        // An id to the Stored that it lies on.
} Reader;

// Gives NULL if the snapshot has expired.
static bool find_snapshot(Reader *reader, ProtobufCBinaryData id, const Stored **out) {
  const TableEntry *known = table_find(&reader->snapshots, bytes_of_field(id));
  *out = known ? known->value : NULL;
  Digest digest;
  Winnow__Snapshot *snapshot = NULL;
  if (known || !digest_from_bytes(bytes_of_field(id), &digest))
    return true;
  if (!store_get_snapshot(reader->store, digest, reader->arena, &snapshot, reader->err))
    return false;
  if (!snapshot)
    return true;
  Stored *stored = ARENA_NEW(reader->arena, Stored);
  stored->snapshot = snapshot;
  *out = table_enter(reader->arena, &reader->snapshots, bytes_of_field(id))->value = stored;
  return image_program_of(reader->store, snapshot, reader->arena, &stored->program, reader->err);
}

static void add_snapshot(const Reader *reader, SuiteHistory *suite, const Stored *stored) {
  LIST_EACH (known, suite->snapshots)
    if (*known == stored)
      return;
  if (stored)
    LIST_PUSH(reader->arena, &suite->snapshots, stored);
}

// Gives NULL if the recording has expired.
static bool find_snapshot_of(Reader *reader, SuiteHistory *suite, const Winnow__Record *record,
                             const Stored **out) {
  Bytes id = bytes_of_field(record->recording);
  const TableEntry *known = table_find(&reader->recordings, id);
  *out = known ? known->value : NULL;
  if (known)
    return true;
  Arena *scratch = arena_new();
  Winnow__Recording *recording;
  bool ok = store_get_recording(reader->store, id, scratch, &recording, NULL, reader->err) &&
            (!recording || find_snapshot(reader, recording->snapshot, out));
  arena_free(scratch);
  table_enter(reader->arena, &reader->recordings, id)->value = (void *)*out;
  add_snapshot(reader, suite, *out);
  return ok;
}

static void add_record(const Reader *reader, SuiteHistory *suite, const Stored *stored,
                       Winnow__Record *record) {
  Bytes id = bytes_of_field(record->recording);
  size_t index = 0;
  while (index < suite->batches.count && !bytes_equal(suite->batches.items[index].recording, id))
    index++;
  if (index == suite->batches.count)
    LIST_PUSH(reader->arena, &suite->batches, (Batch){.recording = id, .stored = stored});
  LIST_PUSH(reader->arena, &suite->batches.items[index].records, record);
}

static bool add_earlier_snapshots(Reader *reader, SuiteHistory *suite, Digest id,
                                  const char *test) {
  Arena *scratch = arena_new();
  RecordList records = {0};
  const Stored *stored;
  bool ok = store_get_records(reader->store, id, test, scratch, &records, reader->err);
  LIST_EACH (record, records)
    ok = ok && find_snapshot_of(reader, suite, *record, &stored);
  arena_free(scratch);
  return ok;
}

static bool read_records(Reader *reader, SuiteHistory *suite, Digest id) {
  RecordList latest = {0};
  if (!store_latest_records(reader->store, id, reader->arena, &latest, reader->err))
    return false;
  Program *launched = suite->snapshots.items[0]->program;
  LIST_EACH (each, latest) {
    Winnow__Record *record = *each;
    const Stored *stored;
    if (!find_snapshot_of(reader, suite, record, &stored) ||
        !add_earlier_snapshots(reader, suite, id, record->test->name))
      return false;
    if (stored && record->outcome != OUTCOME(DISABLED) && record->outcome != OUTCOME(LEFT_OUT) &&
        discovery_still_has(launched, record->test, reader->arena))
      add_record(reader, suite, stored, record);
  }
  return true;
}

static bool shares_a_class(const SourceFileList sources[SIDE_COUNT], const Program *program) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (source, sources[side])
      LIST_EACH (type, (*source)->skim.types)
        if (program_entry(program, (*type)->name))
          return true;
  return !sources[SIDE_OLD].count && !sources[SIDE_NEW].count;
}

static bool read_suite(Reader *reader, const Project *project, const Winnow__Launch *launch,
                       History *out) {
  Digest id = suite_id(project, launch->suite_name);
  const Stored *launched;
  if (!find_snapshot(reader, launch->snapshot, &launched))
    return false;
  if (!launched || !shares_a_class(reader->sources, launched->program) ||
      !table_add(reader->arena, &reader->suites, digest_hex(reader->arena, id)))
    return true;
  SuiteHistory suite = {0};
  add_snapshot(reader, &suite, launched);
  if (!read_records(reader, &suite, id))
    return false;
  LIST_PUSH(reader->arena, &out->suites, suite);
  return true;
}

static bool read_checkout(Reader *reader, const char *folder, History *out) {
  Project project;
  LaunchList launches = {0};
  if (!project_open(reader->store, folder, reader->arena, &project, reader->err) ||
      (table_add(reader->arena, &reader->checkouts, project.root) &&
       !store_get_launches(reader->store, project.root, reader->arena, &launches, reader->err)))
    return false;
  LIST_EACH (launch, launches)
    if (!read_suite(reader, &project, *launch, out))
      return false;
  return true;
}

bool history_read(Store *store, TextList folders, const SourceFileList sources[SIDE_COUNT],
                  Arena *arena, History *out, Error *err) {
  Reader reader = {sources, store, .arena = arena, .err = err};
  *out = (History){.store = store};
  LIST_EACH (folder, folders)
    if (!read_checkout(&reader, *folder, out))
      return false;
  return true;
}
