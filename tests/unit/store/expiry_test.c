#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "store/fixture.h"

static void expire(Store *store, uint32_t days, uint32_t snapshots, int64_t now) {
  Error err;
  if (!store_expire(store, SUITE, (Expiry){days, snapshots}, now, &err))
    fail_msg("%s", err.message);
}

// A recording of one test, on the snapshot of the class `content`.
static void run(Scratch *scratch, Store *store, const char *id, const char *content,
                const char *test, Winnow__Outcome outcome, int64_t time) {
  Digest snapshot = fixture_snapshot(scratch, store, content);
  fixture_append(scratch, store, fixture_recording(scratch->arena, id, snapshot, time), test,
                 outcome, time);
}

static void old_recordings_go_and_then_their_blobs(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  int64_t now = clock_micros();
  run(scratch, store, "old", "v1", "T#a", PASSED, now);
  run(scratch, store, "new", "v2", "T#a", PASSED, now + 10 * DAY);
  expire(store, 30, 100, now + 30 * DAY);
  assert_true(fixture_has_content(store, "v1"));
  expire(store, 30, 100, now + 32 * DAY);
  assert_false(fixture_has_recording(scratch, store, "old"));
  assert_int_equal(fixture_records(scratch, store, "T#a").count, 1);
  assert_false(fixture_has_content(store, "v1"));
  assert_true(fixture_has_content(store, "v2"));
}

static void only_the_latest_snapshots_with_records_stay(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  int64_t now = clock_micros();
  run(scratch, store, "1", "v1", "T#a", PASSED, now + 1);
  run(scratch, store, "2", "v2", "T#a", PASSED, now + 2);
  run(scratch, store, "3", "v3", "T#a", PASSED, now + 3);
  run(scratch, store, "4", "v3", "T#b", PASSED, now + 4);
  run(scratch, store, "5", "v4", NULL, PASSED, now + 5);
  expire(store, 30, 2, now + 6);
  assert_false(fixture_has_recording(scratch, store, "1"));
  assert_true(fixture_has_recording(scratch, store, "2"));
  assert_true(fixture_has_recording(scratch, store, "5"));
  expire(store, 30, 2, now + 2 * DAY);
  assert_true(fixture_has_recording(scratch, store, "2"));
  assert_false(fixture_has_recording(scratch, store, "5"));
}

static void blobs_wait_a_day_for_their_recording(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  int64_t now = clock_micros();
  Error err;
  Blob loose = {digest_of(bytes_of_text("loose")), bytes_of_text("loose")};
  assert_true(store_put_blobs(store, &loose, 1, &err));
  fixture_snapshot(scratch, store, "v1");
  expire(store, 30, 100, now + DAY / 2);
  assert_true(fixture_has_content(store, "v1") && fixture_has_content(store, "loose"));
  expire(store, 30, 100, now + 2 * DAY);
  assert_false(fixture_has_content(store, "v1") || fixture_has_content(store, "loose"));
  fixture_snapshot(scratch, store, "v1");
  assert_true(fixture_has_content(store, "v1"));
}

static void another_suite_keeps_its_recordings_and_blobs(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  int64_t now = clock_micros();
  run(scratch, store, "r", "v1", "T#a", PASSED, now);
  Error err;
  assert_true(store_expire(store, (Digest){{2}}, (Expiry){1, 1}, now + 9 * DAY, &err));
  assert_true(fixture_has_recording(scratch, store, "r") && fixture_has_content(store, "v1"));
}

static void a_failure_takes_the_passes_of_overlapping_recordings_along(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  int64_t now = clock_micros();
  Winnow__Recording *slow = fixture_recording(scratch->arena, "slow", (Digest){{1}}, now);
  Winnow__Recording *quick = fixture_recording(scratch->arena, "quick", (Digest){{2}}, now + 1);
  fixture_append(scratch, store, quick, "T#stored_first", PASSED, now + 9);
  fixture_append(scratch, store, slow, "T#stored_first", FAILED, now + 3);
  fixture_append(scratch, store, slow, "T#ran_first", FAILED, now + 5);
  fixture_append(scratch, store, quick, "T#ran_first", PASSED, now + 4);
  fixture_append(scratch, store, slow, "T#mended", FAILED, now + 6);
  fixture_append(scratch, store, quick, "T#mended", PASSED, now + 7);
  expire(store, 30, 1, now + 10);
  assert_int_equal(fixture_records(scratch, store, "T#stored_first").count, 0);
  assert_int_equal(fixture_records(scratch, store, "T#ran_first").count, 0);
  assert_int_equal(fixture_records(scratch, store, "T#mended").count, 1);
}

static void a_recording_goes_once_all_its_records_are_superseded(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  run(scratch, store, "0", "v", "T#rare", PASSED, 0);
  for (int i = 0; i < STORE_RECORDS_PER_TEST + 2; i++)
    run(scratch, store, text_format(scratch->arena, "%d", i), "v", "T#often", PASSED, i);
  assert_int_equal(fixture_records(scratch, store, "T#often").count, STORE_RECORDS_PER_TEST);
  assert_int_equal(fixture_records(scratch, store, "T#rare").count, 1);
  assert_true(fixture_has_recording(scratch, store, "0"));
  assert_false(fixture_has_recording(scratch, store, "1"));
  assert_true(fixture_has_recording(scratch, store, "2"));
}

static void nothing_is_written_when_there_is_nothing_to_do(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  int64_t now = clock_micros();
  run(scratch, store, "r", "v1", "T#a", PASSED, now);
  expire(store, 30, 100, now);
  Digest before = fixture_data_digest(scratch);
  fixture_snapshot(scratch, store, "v1");
  expire(store, 30, 100, now + 1);
  assert_true(digest_equal(before, fixture_data_digest(scratch)));
}

static void a_checkout_is_forgotten_with_its_folder(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  const char *gone = text_format(scratch->arena, "%s/gone", scratch->folder);
  Winnow__RunReport *report = MESSAGE_NEW(scratch->arena, run_report);
  report->time_micros = 7;
  Error err;
  assert_true(store_put_report(store, gone, report, &err));
  assert_true(store_put_report(store, scratch->folder, report, &err));
  expire(store, 30, 100, clock_micros());
  assert_true(store_get_report(store, scratch->folder, scratch->arena, &report, &err));
  assert_int_equal(report->time_micros, 7);
  assert_true(store_get_report(store, gone, scratch->arena, &report, &err));
  assert_null(report);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(old_recordings_go_and_then_their_blobs),
      SCRATCH_TEST(only_the_latest_snapshots_with_records_stay),
      SCRATCH_TEST(blobs_wait_a_day_for_their_recording),
      SCRATCH_TEST(another_suite_keeps_its_recordings_and_blobs),
      SCRATCH_TEST(a_failure_takes_the_passes_of_overlapping_recordings_along),
      SCRATCH_TEST(a_recording_goes_once_all_its_records_are_superseded),
      SCRATCH_TEST(nothing_is_written_when_there_is_nothing_to_do),
      SCRATCH_TEST(a_checkout_is_forgotten_with_its_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
