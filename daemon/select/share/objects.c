#include "select/share/objects.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "select/share/sound.h"

enum { CLASSES_PER_PACK = 64, SUITE_TAG_SIZE = 4, TIME_DIGITS = 18, CHUNK_DIGITS = 9 };

static const char RECORDINGS[] = "recordings/", DROPPED[] = "recordings/dropped-";
static const char DIGITS[] = "0123456789", HEX_DIGITS[] = "0123456789abcdef";

static const char *to_hex(Bytes bytes, Arena *arena) {
  Buffer text = {.arena = arena};
  for (size_t i = 0; i < bytes.size; i++)
    buffer_format(&text, "%02x", bytes.data[i]);
  return buffer_text(&text);
}

static bool from_hex(const char *text, size_t size, Arena *arena, Bytes *out) {
  if (!text || strlen(text) != 2 * size || strspn(text, HEX_DIGITS) != 2 * size)
    return false;
  uint8_t *bytes = arena_alloc(arena, size, 1);
  for (size_t i = 0; i < size; i++)
    bytes[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
  *out = (Bytes){bytes, size};
  return true;
}

static bool from_decimal(const char *text, size_t most_digits, int64_t *out) {
  if (!text || !*text || strlen(text) > most_digits || text[strspn(text, DIGITS)])
    return false;
  *out = strtoll(text, NULL, 10);
  return true;
}

const char *object_of_recording(const Holding *holding, Arena *arena) {
  Digest suite = digest_of(bytes_of_text(holding->suite_name));
  return text_format(arena, "%s%0*" PRId64 "-%s-%s-%s-%zu-%s", RECORDINGS, TIME_DIGITS,
                     holding->time_micros, to_hex((Bytes){suite.bytes, SUITE_TAG_SIZE}, arena),
                     digest_hex(arena, holding->snapshot), to_hex(holding->id, arena),
                     holding->chunks, holding->has_failure ? "failed" : "passed");
}

bool object_as_recording(const char *object, Arena *arena, Listed *out) {
  if (!text_starts_with(object, RECORDINGS))
    return false;
  char *rest = text_copy(arena, object + strlen(RECORDINGS));
  const char *time = strsep(&rest, "-"), *suite = strsep(&rest, "-");
  const char *snapshot = strsep(&rest, "-"), *id = strsep(&rest, "-"), *chunks = strsep(&rest, "-");
  Holding holding = {.suite_name = suite, .has_failure = text_equal(rest, "failed")};
  Bytes digest;
  int64_t count;
  if (!from_decimal(time, TIME_DIGITS, &holding.time_micros) ||
      !from_hex(snapshot, sizeof(Digest), arena, &digest) ||
      !from_hex(id, RECORDING_ID_SIZE, arena, &holding.id) ||
      !from_decimal(chunks, CHUNK_DIGITS, &count) ||
      !(holding.has_failure || text_equal(rest, "passed")))
    return false;
  digest_from_bytes(digest, &holding.snapshot);
  holding.chunks = (size_t)count;
  *out = (Listed){holding, object};
  return true;
}

const char *object_of_dropped(Bytes id, Arena *arena) {
  return text_format(arena, "%s%s", DROPPED, to_hex(id, arena));
}

bool object_as_dropped(const char *object, Arena *arena, Bytes *id) {
  return text_starts_with(object, DROPPED) &&
         from_hex(object + strlen(DROPPED), RECORDING_ID_SIZE, arena, id);
}

const char *object_of_snapshot(Digest id, Arena *arena) {
  return text_format(arena, "snapshots/%s", digest_hex(arena, id));
}

// Nested classes follow their outer one, whose source they share.
static bool starts_pack(const char *name) {
  return !strchr(name, '$') && digest_of(bytes_of_text(name)).bytes[0] % CLASSES_PER_PACK == 0;
}

static Pack pack_of(Winnow__SnapshotClass *const *classes, size_t count, Arena *arena) {
  Pack pack = {0};
  Table seen = {0};
  for (size_t i = 0; i < count; i++)
    export_list_blobs(classes[i], &seen, arena, &pack.blobs);
  Digester *digester = digester_new();
  LIST_EACH (blob, pack.blobs)
    digester_add(digester, blob->id);
  pack.object = text_format(arena, "classes/%s", digest_hex(arena, digester_finish(digester)));
  return pack;
}

PackList object_packs(const Winnow__Snapshot *snapshot, Arena *arena) {
  PackList packs = {0};
  for (size_t start = 0, end = 1; end <= snapshot->n_classes; end++)
    if (end == snapshot->n_classes || starts_pack(snapshot->classes[end]->name)) {
      LIST_PUSH(arena, &packs, pack_of(snapshot->classes + start, end - start, arena));
      start = end;
    }
  return packs;
}
