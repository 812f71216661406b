#include "select/share/sound.h"

#include <string.h>

#include "base/message.h"
#include "classfile/classfile.h"
#include "graph/recording.h"

enum { MARK_LIMIT = 256, FOLLOWS_LIMIT = 64 };

static const int64_t END_OF_9999_MICROS = INT64_C(253402300800) * 1000000;

bool sound_refuse(const char *what, Error *err) {
  return error_set(err, ERROR_BAD_INPUT, "the bundle has a malformed %s", what);
}

static bool is_digest(ProtobufCBinaryData field) {
  return field.len == sizeof(Digest);
}

static bool is_time(int64_t micros) {
  return micros > 0 && micros < END_OF_9999_MICROS;
}

bool sound_snapshot(const Winnow__Snapshot *snapshot, Error *err) {
  bool ok = snapshot->n_environment > 0;
  for (size_t i = 0; ok && i < snapshot->n_environment; i++)
    ok = is_digest(snapshot->environment[i]->digest);
  for (size_t i = 0; ok && i < snapshot->n_classes; i++) {
    const Winnow__SnapshotClass *class = snapshot->classes[i];
    ok = is_digest(class->digest) &&
         (*class->source_path ? is_digest(class->source_digest) : !class->source_digest.len) &&
         (i == 0 || strcmp(snapshot->classes[i - 1]->name, class->name) < 0);
  }
  return ok || sound_refuse("snapshot", err);
}

uint64_t sound_claimed_outline(const Winnow__SnapshotClass *class) {
  uint64_t hash = hash_text(0, class->name);
  for (size_t i = 0; i < class->n_supertypes; i++)
    hash = hash_text(hash, class->supertypes[i]);
  return hash | 1;
}

uint64_t sound_actual_outline(Bytes content) {
  Arena *arena = arena_new();
  const Class *class = NULL;
  Error ignored;
  uint64_t hash = 0;
  if (classfile_read(content, arena, &class, &ignored) && classfile_check_code(class, &ignored)) {
    hash = hash_text(0, class->name);
    if (class->super)
      hash = hash_text(hash, class->super);
    LIST_EACH (interface, class->interfaces)
      hash = hash_text(hash, *interface);
    hash |= 1;
  }
  arena_free(arena);
  return hash;
}

static bool are_marks(const ProtobufCBinaryData *marks, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!is_digest(marks[i]))
      return false;
  return count <= MARK_LIMIT;
}

static bool is_provenance(const Winnow__Provenance *provenance) {
  return provenance && *provenance->suite_name &&
         are_marks(provenance->lasting_marks, provenance->n_lasting_marks) &&
         are_marks(provenance->recent_marks, provenance->n_recent_marks);
}

static bool is_fact(const Winnow__Fact *fact) {
  for (size_t i = 0; i + 1 < fact->n_ranges; i += 2)
    if (fact->ranges[i] > fact->ranges[i + 1])
      return false;
  return (unsigned)fact->facet <= FACET(FINAL_WRITTEN) &&
         (unsigned)fact->reach <= REACH(NOT_PLAIN_PRIVATE);
}

// Returns what is wrong, or NULL.
static const char *fault_of_graph(const Recording *recording, const Table *classes) {
  LIST_EACH (method, recording->methods)
    if ((classes && !table_has(classes, (*method)->owner)) || !*(*method)->name ||
        *(*method)->descriptor != '(' || !strchr((*method)->descriptor, ')'))
      return "method";
  LIST_EACH (fact, recording->facts)
    if (!is_fact(*fact))
      return "fact";
  for (size_t i = 0; i < recording->spans.count; i++) {
    const Winnow__Span *span = recording->spans.items[i];
    if (span->id != i || span->kind < SPAN(JVM) || span->kind > SPAN(SHARED_STATE))
      return "span";
  }
  return NULL;
}

// One without spans would depend on nothing, and so hold for ever.
static bool is_record(const Winnow__Record *record, const Winnow__Recording *header,
                      const Recording *recording) {
  for (size_t i = 0; i < record->n_spans; i++)
    if (record->spans[i] >= recording->spans.count)
      return false;
  return record->n_spans && record->test && *record->test->name &&
         (unsigned)record->outcome <= OUTCOME(LEFT_OUT) && is_time(record->time_micros) &&
         is_time(record->sequence) && record->n_follows <= FOLLOWS_LIMIT &&
         record->duration_micros < (uint64_t)END_OF_9999_MICROS &&
         bytes_equal(bytes_of_field(record->recording), bytes_of_field(header->id)) &&
         bytes_equal(bytes_of_field(record->run), bytes_of_field(header->run));
}

static const char *fault_of(const Winnow__SharedRecording *shared, const Table *classes,
                            Arena *arena) {
  const Winnow__Recording *header = shared->header;
  if (!is_provenance(shared->provenance) || header->id.len != RECORDING_ID_SIZE ||
      !is_time(header->time_micros) || !shared->n_records)
    return "recording";
  Recording recording = {0};
  Error ignored;
  for (size_t i = 0; i < shared->n_chunks; i++)
    if (!recording_extend(&recording, shared->chunks[i], arena, &ignored))
      return "fact, span or look";
  for (size_t i = 0; i < shared->n_records; i++)
    if (!is_record(shared->records[i], header, &recording))
      return "record";
  return fault_of_graph(&recording, classes);
}

bool sound_recording(const Winnow__SharedRecording *shared, const Table *classes, Error *err) {
  Arena *arena = arena_new();
  const char *fault = fault_of(shared, classes, arena);
  arena_free(arena);
  return !fault || sound_refuse(fault, err);
}
