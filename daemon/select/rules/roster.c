#include "select/rules/roster.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "graph/recording.h"

// A roster that is read in full is a base. A later one shares with it what has not been written
// since, until that is less than half.
typedef struct Remembered {
  Roster roster;
  StoreMoment moment;
  Arena *arena, *base;
  const bool *is_own; // By place: it does not lie in the base. NULL in a base.
  size_t own_count;
} Remembered;

typedef LIST(const Enrolment *) EnrolmentList;

typedef struct Enroller {
  Arena *arena, *scratch;
  EnrolmentList found;
} Enroller;

bool records_tell_failure(const RecordList *records, const Winnow__Record *record) {
  LIST_EACH (other, *records)
    if ((*other)->outcome == OUTCOME(FAILED) &&
        bytes_equal(bytes_of_field((*other)->run), bytes_of_field(record->run)))
      return true;
  return record->is_retry || record->outcome == OUTCOME(FAILED);
}

static const Enrolment *copy_of(const Enrolment *enrolment, Arena *arena) {
  Enrolment *copy = arena_copy(arena, enrolment, sizeof *enrolment);
  const Winnow__Record *given = &enrolment->record;
  copy->record = (Winnow__Record)WINNOW__RECORD__INIT;
  copy->record.recording = field_of_bytes(arena, bytes_of_field(given->recording));
  copy->record.outcome = given->outcome;
  copy->record.duration_micros = given->duration_micros;
  copy->record.time_micros = given->time_micros;
  copy->record.spans = arena_copy(arena, given->spans, given->n_spans * sizeof(uint32_t));
  copy->record.n_spans = given->n_spans;
  copy->record.test = message_copy(arena, given->test);
  return copy;
}

static uint64_t key_of(const Digest *test) {
  uint64_t key;
  memcpy(&key, test->bytes, sizeof key);
  return key;
}

static void enrol(void *context, Digest test, RecordList records) {
  Enroller *enroller = context;
  const Winnow__Record *latest = records.items[0];
  Enrolment enrolment = {
      *latest, latest->outcome == OUTCOME(PASSED) && !records_tell_failure(&records, latest),
      key_of(&test), hash_text(0, latest->test->name),
      hash_bytes(0, message_pack(enroller->scratch, latest->test))};
  LIST_EACH (record, records)
    enrolment.is_settled &= text_equal((*record)->test->suites, latest->test->suites);
  LIST_PUSH(enroller->scratch, &enroller->found, copy_of(&enrolment, enroller->scratch));
}

static int compare_names(const void *a, const void *b) {
  return strcmp((*(const Enrolment *const *)a)->record.test->name,
                (*(const Enrolment *const *)b)->record.test->name);
}

// They are copied in their order, in which questions go through them.
static bool read_tests(const Suite *suite, const DigestList *tests, Enroller *enroller,
                       Error *err) {
  if (!store_visit_histories(suite->store, suite->id, tests, enrol, enroller, err))
    return false;
  if (enroller->found.count > 1)
    qsort((void *)enroller->found.items, enroller->found.count, sizeof(Enrolment *), compare_names);
  LIST_EACH (each, enroller->found)
    *each = copy_of(*each, enroller->arena);
  return true;
}

static Roster roster_of(EnrolmentList sorted, Arena *arena) {
  Roster roster = {arena_copy(arena, sorted.items, sorted.count * sizeof(Enrolment *)),
                   .count = sorted.count};
  uint64_t *hashes = ARENA_ARRAY(arena, uint64_t, sorted.count);
  for (size_t i = 0; i < sorted.count; i++) {
    hashes[i] = sorted.items[i]->name_hash;
    roster.descriptions += sorted.items[i]->description;
  }
  roster.names = hashes_new(hashes, sorted.count, arena);
  return roster;
}

// The first place at or after `from` whose test does not sort before the enrolment's.
static size_t place_for(const Roster *roster, const Enrolment *enrolment, size_t from) {
  for (size_t end = roster->count; from < end;) {
    size_t middle = from + (end - from) / 2;
    if (compare_names(&roster->items[middle], &enrolment) < 0)
      from = middle + 1;
    else
      end = middle;
  }
  return from;
}

// The enroller has read what the tests of `written` have now.
static void merge(const Remembered *old, DigestList written, const Enroller *enroller,
                  Remembered *out) {
  Arena *arena = enroller->arena, *scratch = enroller->scratch;
  uint64_t *keys = ARENA_ARRAY(scratch, uint64_t, written.count);
  for (size_t i = 0; i < written.count; i++)
    keys[i] = key_of(&written.items[i]);
  Hashes replaced = hashes_new(keys, written.count, scratch);
  size_t most = old->roster.count + enroller->found.count;
  EnrolmentList all = {ARENA_ARRAY(scratch, const Enrolment *, most), 0, most};
  bool *is_own = ARENA_ARRAY(arena, bool, most);
  for (size_t i = 0, place = 0; i <= enroller->found.count; i++) {
    const Enrolment *fresh = i < enroller->found.count ? enroller->found.items[i] : NULL;
    for (size_t end = fresh ? place_for(&old->roster, fresh, place) : old->roster.count;
         place < end; place++) {
      const Enrolment *kept = old->roster.items[place];
      if (hashes_find(&replaced, kept->key) != HASHES_NONE)
        continue;
      is_own[all.count] = old->is_own && old->is_own[place];
      all.items[all.count] = is_own[all.count] ? copy_of(kept, arena) : kept;
      out->own_count += is_own[all.count++];
    }
    if (fresh) {
      is_own[all.count] = true;
      all.items[all.count++] = fresh;
      out->own_count++;
    }
  }
  arena_retain(arena, old->base);
  out->roster = roster_of(all, arena);
  out->base = old->base;
  out->is_own = is_own;
}

// `old` is NULL for all tests to be read.
static bool read_roster(const Suite *suite, const Remembered *old, DigestList written,
                        Enroller *enroller, Remembered *out, Error *err) {
  if (!read_tests(suite, old ? &written : NULL, enroller, err))
    return false;
  if (old) {
    merge(old, written, enroller, out);
  } else {
    out->roster = roster_of(enroller->found, enroller->arena);
    out->base = enroller->arena;
  }
  return true;
}

static bool update(const Suite *suite, Enroller *enroller, Arena *holder, const Roster **out,
                   Error *err) {
  Cache *cache = file_cache_values(suite->files);
  Digest slot = cache_slot("roster", "", digest_bytes(&suite->id));
  const Remembered *old = cache_get(cache, slot, enroller->scratch);
  StoreMoment moment = store_moment(suite->store);
  DigestList written = {0};
  if (old &&
      !store_tests_written(suite->store, suite->id, old->moment, enroller->scratch, &written))
    old = NULL;
  if (old && !written.count) {
    arena_retain(holder, old->arena);
    *out = &old->roster;
    return true;
  }
  if (old && 2 * (old->own_count + written.count) > old->roster.count)
    old = NULL;
  Remembered *fresh = arena_copy(
      enroller->arena, &(Remembered){.moment = moment, .arena = enroller->arena}, sizeof *fresh);
  if (!read_roster(suite, old, written, enroller, fresh, err))
    return false;
  cache_put(cache, slot, fresh, enroller->arena);
  arena_retain(holder, enroller->arena);
  *out = &fresh->roster;
  return true;
}

bool roster_get(const Suite *suite, Arena *holder, const Roster **out, Error *err) {
  Enroller enroller = {.arena = arena_new(), .scratch = arena_new()};
  bool ok = update(suite, &enroller, holder, out, err);
  arena_free(enroller.scratch);
  arena_free(enroller.arena);
  return ok;
}

const Enrolment *roster_find(const Roster *roster, const Winnow__Test *test, size_t *next) {
  if (*next < roster->count && roster->items[*next]->record.test == test)
    return roster->items[(*next)++];
  uint32_t place = hashes_find(&roster->names, hash_text(0, test->name));
  if (place == HASHES_NONE || !text_equal(roster->items[place]->record.test->name, test->name))
    return NULL;
  *next = place + 1;
  return roster->items[place];
}
