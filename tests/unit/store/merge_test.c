// Recordings that go from one store to another.
#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "store/fixture.h"
#include "store/records.h"
#include "store/sharing.h"

#define DISABLED WINNOW__OUTCOME__OUTCOME_DISABLED

static const char SUITE_NAME[] = "target/test-classes";

// A store with one project, whose suite has the test T#a.
typedef struct Agent {
  Scratch *scratch;
  Store *store;
  Digest snapshot;
  const char *mark;
  const char *run; // Or NULL.
} Agent;

static void close_store(void *store) {
  store_close(store);
}

static Agent hire(Scratch *scratch) {
  static int count;
  Agent agent = {.scratch = scratch, .mark = "root 1"};
  Error err;
  assert_true(store_open(text_format(scratch->arena, "%s/%d", scratch->folder, count++),
                         &agent.store, &err));
  arena_defer(scratch->arena, close_store, agent.store);
  agent.snapshot = fixture_snapshot(scratch, agent.store, "class");
  return agent;
}

static Digest suite_by(Agent agent, TextList marks) {
  Digest project;
  Error err;
  assert_true(store_unite_projects(agent.store, marks, &err));
  assert_true(store_identify(agent.store, marks, &project, &err));
  assert_true(store_note_suite(agent.store, project, SUITE_NAME, &err));
  return store_suite_id(project, SUITE_NAME);
}

static Digest suite_of(Agent agent) {
  return suite_by(agent, (TextList){&agent.mark, 1, 1});
}

static bool try_to_run(Agent agent, const char *id, const char *test, Winnow__Outcome outcome,
                       int64_t time) {
  Arena *arena = agent.scratch->arena;
  Winnow__Recording *recording = fixture_recording(arena, id, agent.snapshot, time);
  Digest suite = suite_of(agent);
  recording->suite = field_of_bytes(arena, digest_bytes(&suite));
  Winnow__Record *record = MESSAGE_NEW(arena, record);
  record->test = MESSAGE_NEW(arena, test);
  record->test->name = (char *)test;
  record->run = field_of_bytes(arena, bytes_of_text(agent.run ? agent.run : id));
  record->outcome = outcome;
  record->time_micros = time;
  return store_append(agent.store, recording, MESSAGE_NEW(arena, recording_chunk),
                      (RecordList){&record, 1, 1}, &(Error){0});
}

static Winnow__SharedRecording *share(Agent agent, const char *id) {
  Arena *arena = agent.scratch->arena;
  Winnow__SharedRecording *shared;
  Error err;
  assert_true(store_get_shared(agent.store, bytes_of_text(id), arena, &shared, &err));
  shared->provenance = MESSAGE_NEW(arena, provenance);
  shared->provenance->suite_name = (char *)SUITE_NAME;
  MESSAGE_PUSH(arena, shared->provenance, lasting_marks,
               field_of_bytes(arena, key_of_text(arena, agent.mark)));
  return shared;
}

static Winnow__SharedRecording *run(Agent agent, const char *id, Winnow__Outcome outcome,
                                    int64_t time) {
  assert_true(try_to_run(agent, id, "T#a", outcome, time));
  return share(agent, id);
}

static uint64_t take(Agent agent, const Winnow__SharedRecording *shared) {
  uint64_t gained;
  Error err;
  if (!store_merge(agent.store, shared, &gained, &err))
    fail_msg("%s", err.message);
  return gained;
}

// The ids of a test's recordings, the latest first.
static const char *order_in(Agent agent, Digest suite, const char *test) {
  Buffer ids = {.arena = agent.scratch->arena};
  RecordList records;
  Error err;
  assert_true(store_get_records(agent.store, suite, test, ids.arena, &records, &err));
  LIST_EACH (record, records)
    buffer_format(&ids, "%s%.*s", ids.size ? " " : "", (int)(*record)->recording.len,
                  (const char *)(*record)->recording.data);
  return buffer_text(&ids);
}

static const char *order(Agent agent) {
  return order_in(agent, suite_of(agent), "T#a");
}

static size_t chunks_seen(Agent agent, const char *id) {
  size_t chunks;
  assert_true(store_count_chunks_seen(agent.store, bytes_of_text(id), &chunks, &(Error){0}));
  return chunks;
}

static void a_failure_stays_the_latest_until_a_run_has_known_of_it(void **state) {
  Agent slow = hire(*state), fast = hire(*state);
  const Winnow__SharedRecording *failure = run(slow, "failure", FAILED, 10);
  take(slow, run(fast, "ahead", PASSED, 9000));
  assert_string_equal(order(slow), "failure ahead");
  take(fast, failure);
  assert_string_equal(order(fast), "failure ahead");
  take(fast, run(slow, "disabled", DISABLED, 11));
  assert_string_equal(order(fast), "disabled failure ahead");
  take(fast, run(slow, "mended", PASSED, 12));
  assert_string_equal(order(fast), "mended disabled failure ahead");
  assert_string_equal(order(slow), order(fast));
}

static void a_pass_on_retry_settles_no_failure(void **state) {
  Agent agent = hire(*state), other = hire(*state);
  agent.run = "one build";
  run(agent, "failure", FAILED, 1);
  run(agent, "retry", PASSED, 2);
  take(agent, run(other, "ahead", PASSED, 3));
  assert_string_equal(order(agent), "retry failure ahead");
}

static void any_order_of_imports_gives_one_order_of_records(void **state) {
  enum { AGENTS = 3, RUNS = STORE_RECORDS_PER_TEST + 12 };
  const Winnow__Outcome outcomes[] = {PASSED, PASSED, FAILED, DISABLED};
  const Winnow__SharedRecording *runs[RUNS];
  Scratch *scratch = *state;
  Agent agents[AGENTS] = {hire(scratch), hire(scratch), hire(scratch)};
  uint64_t dice = 0;
  for (int i = 0; i < RUNS; i++) {
    dice = hash_number(dice, 1);
    size_t who = dice % AGENTS;
    if (i && (dice >> 8) % 2)
      take(agents[who], runs[(dice >> 16) % i]);
    runs[i] = run(agents[who], text_format(scratch->arena, "%d", i),
                  outcomes[(dice >> 32) % COUNT_OF(outcomes)], 1 + i + 20 * (int64_t)who);
  }
  const int strides[AGENTS] = {1, RUNS - 1, 17};
  for (int who = 0; who < AGENTS; who++)
    for (int i = 0; i < RUNS; i++)
      take(agents[who], runs[i * strides[who] % RUNS]);
  assert_string_equal(order(agents[0]), order(agents[1]));
  assert_string_equal(order(agents[0]), order(agents[2]));
  for (int i = 0; i < RUNS; i++) {
    assert_int_equal(chunks_seen(agents[0], text_format(scratch->arena, "%d", i)), 1);
    assert_int_equal(take(agents[0], runs[i]), 0);
  }
  HoldingList holdings;
  Error err;
  assert_true(store_list_holdings(agents[0].store, scratch->arena, &holdings, &err));
  assert_int_equal(holdings.count, STORE_RECORDS_PER_TEST);
}

static void half_a_recording_and_all_of_it_merge_in_either_order(void **state) {
  Agent maker = hire(*state);
  const Winnow__SharedRecording *half = run(maker, "r", PASSED, 1);
  assert_true(try_to_run(maker, "r", "T#b", FAILED, 2));
  const Winnow__SharedRecording *versions[] = {half, share(maker, "r"), half};
  for (int first = 0; first < 2; first++) {
    Agent agent = hire(*state);
    assert_int_equal(take(agent, versions[first]) + take(agent, versions[first + 1]), 2);
    assert_int_equal(share(agent, "r")->n_chunks, 2);
    assert_string_equal(order_in(agent, suite_of(agent), "T#b"), "r");
  }
}

static void a_dropped_recording_stays_away_and_settles_nothing(void **state) {
  Agent agent = hire(*state), other = hire(*state);
  run(agent, "failure", FAILED, 1);
  const Winnow__SharedRecording *doubtful = run(agent, "doubtful", PASSED, 2);
  take(agent, run(other, "ahead", PASSED, 3));
  Error err;
  assert_true(store_drop_recording(agent.store, bytes_of_text("doubtful"), &err));
  assert_int_equal(take(agent, doubtful), 0);
  assert_string_equal(order(agent), "failure ahead");
}

static void an_expired_failure_lets_no_earlier_pass_back_in(void **state) {
  Agent agent = hire(*state), other = hire(*state);
  const Winnow__SharedRecording *seen = run(agent, "seen", PASSED, 1);
  const Winnow__SharedRecording *failure = run(agent, "failure", FAILED, 5);
  Error err;
  assert_true(store_expire(agent.store, suite_of(agent), (Expiry){1, 9}, clock_micros(), &err));
  assert_int_equal(take(agent, seen) + take(agent, run(other, "unseen", PASSED, 2)), 0);
  assert_int_equal(chunks_seen(agent, "failure"), 0);
  assert_int_equal(take(agent, failure) + take(agent, run(other, "later", PASSED, 6)), 2);
  assert_false(try_to_run(agent, "failure", "T#b", PASSED, 7));
}

static void projects_that_turn_out_to_be_one_are_united(void **state) {
  Agent full = hire(*state), shallow = hire(*state), agent = hire(*state);
  shallow.mark = "remote shop";
  take(agent, run(full, "full", PASSED, 2));
  take(agent, run(shallow, "shallow", FAILED, 1));
  const char *marks[] = {full.mark, shallow.mark};
  assert_string_equal(order_in(agent, suite_by(agent, (TextList){marks, 2, 2}), "T#a"),
                      "shallow full");
  // What a checkout has recorded keeps its id, though an imported mark comes first.
  take(shallow, share(full, "full"));
  assert_string_equal(order_in(shallow, suite_by(shallow, (TextList){marks, 2, 2}), "T#a"),
                      "shallow full");
}

static void a_recording_without_its_snapshot_is_refused(void **state) {
  Agent maker = hire(*state), agent = hire(*state);
  maker.snapshot = fixture_snapshot(*state, maker.store, "another class");
  uint64_t gained;
  Error err;
  assert_false(store_merge(agent.store, run(maker, "r", PASSED, 1), &gained, &err));
  assert_contains(err.message, "without its classes");
  assert_string_equal(order(agent), "");
}

// As version 0.2 stored them.
static void forget_sequences(Agent agent) {
  Txn txn = txn_write(agent.store);
  KeyList keys = txn_keys(&txn, SHELF_RECORDS, (Bytes){0}, txn.arena);
  LIST_EACH (key, keys) {
    Winnow__Record *record =
        txn_get_message(&txn, SHELF_RECORDS, *key, &winnow__record__descriptor, txn.arena);
    record->sequence = 0;
    record->n_follows = 0;
    txn_put_message(&txn, SHELF_RECORDS, *key, record);
  }
  assert_true(txn_end(&txn, &(Error){0}));
}

static void records_of_an_earlier_version_keep_their_order_everywhere(void **state) {
  Agent old = hire(*state), agent = hire(*state);
  run(old, "failure", FAILED, 20);
  run(old, "mended", PASSED, 10);
  forget_sequences(old);
  take(old, run(agent, "first", PASSED, 1));
  assert_string_equal(order(old), "mended failure first");
  forget_sequences(old);
  take(agent, share(old, "mended"));
  take(agent, share(old, "failure"));
  assert_string_equal(order(agent), "mended failure first");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(a_failure_stays_the_latest_until_a_run_has_known_of_it),
      SCRATCH_TEST(a_pass_on_retry_settles_no_failure),
      SCRATCH_TEST(any_order_of_imports_gives_one_order_of_records),
      SCRATCH_TEST(half_a_recording_and_all_of_it_merge_in_either_order),
      SCRATCH_TEST(a_dropped_recording_stays_away_and_settles_nothing),
      SCRATCH_TEST(an_expired_failure_lets_no_earlier_pass_back_in),
      SCRATCH_TEST(projects_that_turn_out_to_be_one_are_united),
      SCRATCH_TEST(a_recording_without_its_snapshot_is_refused),
      SCRATCH_TEST(records_of_an_earlier_version_keep_their_order_everywhere),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
