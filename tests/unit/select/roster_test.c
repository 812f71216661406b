#include "select/rules/roster.h"

#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "graph/recording.h"
#include "store/upkeep.h"
#include "support/scratch.h"

typedef struct Fixture {
  Arena *arena;
  Suite suite;
  LIST(Bytes) recordings;
  Error err;
} Fixture;

static Fixture *open_fixture(Scratch *scratch) {
  Fixture *fixture = ARENA_NEW(scratch->arena, Fixture);
  *fixture = (Fixture){scratch->arena, .suite = {.id = {{1}}, .files = file_cache_new()}};
  assert_true(store_open(path_join(scratch->arena, scratch->folder, "store"), &fixture->suite.store,
                         &fixture->err));
  return fixture;
}

static void close_fixture(Fixture *fixture) {
  store_close(fixture->suite.store);
  file_cache_free(fixture->suite.files);
}

// Each recording is on a snapshot of its own.
static void record(Fixture *fixture, unsigned first, unsigned count, Winnow__Outcome outcome,
                   const char *run) {
  Arena *arena = fixture->arena;
  Winnow__Recording *recording = MESSAGE_NEW(arena, recording);
  recording->id = field_of_bytes(arena, bytes_random(arena, 16));
  recording->suite = field_of_bytes(arena, digest_bytes(&fixture->suite.id));
  recording->snapshot = field_of_bytes(arena, bytes_random(arena, sizeof(Digest)));
  recording->time_micros = clock_micros();
  RecordList records = {0};
  for (unsigned number = first; number < first + count; number++) {
    Winnow__Record *record = MESSAGE_NEW(arena, record);
    record->test = MESSAGE_NEW(arena, test);
    record->test->name = text_format(arena, "shop.CartTest#case%u", number);
    record->run = field_of_bytes(arena, bytes_of_text(run));
    record->outcome = outcome;
    record->time_micros = recording->time_micros;
    MESSAGE_PUSH(arena, record, spans, number);
    LIST_PUSH(arena, &records, record);
  }
  assert_true(store_append(fixture->suite.store, recording, MESSAGE_NEW(arena, recording_chunk),
                           records, &fixture->err));
  LIST_PUSH(arena, &fixture->recordings, bytes_of_field(recording->id));
}

// Gives how many tests are settled.
static size_t assert_as_stored(Fixture *fixture) {
  Arena *arena = arena_new();
  const Roster *roster;
  RecordList latest;
  size_t settled = 0, next = 0;
  assert_true(roster_get(&fixture->suite, arena, &roster, &fixture->err));
  assert_true(
      store_latest_records(fixture->suite.store, fixture->suite.id, arena, &latest, &fixture->err));
  assert_int_equal(roster->count, latest.count);
  for (size_t i = 0; i < latest.count; i++) {
    const Enrolment *enrolment = roster_find(roster, latest.items[i]->test, &next);
    assert_ptr_equal(enrolment, roster->items[i]);
    assert_memory_equal(enrolment->record.recording.data, latest.items[i]->recording.data, 16);
    assert_int_equal(enrolment->record.spans[0], latest.items[i]->spans[0]);
    settled += enrolment->is_settled;
  }
  arena_free(arena);
  return settled;
}

static void follows_every_kind_of_write(void **state) {
  Fixture *fixture = open_fixture(*state);
  Store *store = fixture->suite.store;
  record(fixture, 0, 100, OUTCOME(PASSED), "first");
  assert_int_equal(assert_as_stored(fixture), 100);
  record(fixture, 10, 3, OUTCOME(FAILED), "second");
  assert_int_equal(assert_as_stored(fixture), 97);
  record(fixture, 10, 1, OUTCOME(PASSED), "second");
  record(fixture, 11, 1, OUTCOME(PASSED), "third");
  assert_int_equal(assert_as_stored(fixture), 98);
  record(fixture, 98, 5, OUTCOME(PASSED), "fourth");
  assert_int_equal(assert_as_stored(fixture), 101);
  assert_true(store_drop_recording(store, fixture->recordings.items[4], &fixture->err));
  assert_int_equal(assert_as_stored(fixture), 98);
  assert_true(
      store_expire(store, fixture->suite.id, (Expiry){30, 3}, clock_micros(), &fixture->err));
  assert_int_equal(assert_as_stored(fixture), 1);
  assert_true(store_collect(store, 1, clock_micros(), &fixture->err));
  assert_int_equal(assert_as_stored(fixture), 0);
  close_fixture(fixture);
}

static void follows_more_writes_than_the_store_remembers(void **state) {
  Fixture *fixture = open_fixture(*state);
  record(fixture, 0, 10, OUTCOME(PASSED), "first");
  assert_int_equal(assert_as_stored(fixture), 10);
  record(fixture, 0, 1, OUTCOME(FAILED), "second");
  fixture->suite.id.bytes[0]++;
  record(fixture, 0, 20000, OUTCOME(PASSED), "of another suite");
  fixture->suite.id.bytes[0]--;
  assert_int_equal(assert_as_stored(fixture), 9);
  close_fixture(fixture);
}

static void follows_another_writer(void **state) {
  Scratch *scratch = *state;
  Fixture *fixture = open_fixture(scratch);
  record(fixture, 0, 10, OUTCOME(PASSED), "first");
  assert_int_equal(assert_as_stored(fixture), 10);
  pid_t child = fork();
  if (!child) {
    record(open_fixture(scratch), 0, 1, OUTCOME(FAILED), "second");
    _exit(0);
  }
  assert_int_equal(waitpid(child, NULL, 0), child);
  assert_int_equal(assert_as_stored(fixture), 9);
  close_fixture(fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(follows_every_kind_of_write),
      SCRATCH_TEST(follows_more_writes_than_the_store_remembers),
      SCRATCH_TEST(follows_another_writer),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
