#include "store/upkeep.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/size.h"
#include "base/text.h"
#include "store/fixture.h"

enum { CLASS_SIZE = 64 << 10, RECORDINGS = 40 };

static const char *name_of(Scratch *scratch, int number) {
  return text_format(scratch->arena, "n%02d", number);
}

static const char *class_of(Scratch *scratch, int number) {
  return text_format(scratch->arena, "%*d", CLASS_SIZE, number);
}

// Each recording has a snapshot and a test of its own. They are stored newest first.
static void fill(Scratch *scratch, Store *store) {
  for (int i = RECORDINGS; i-- > 0;) {
    Digest snapshot = fixture_snapshot(scratch, store, class_of(scratch, i));
    const char *name = name_of(scratch, i);
    fixture_append(scratch, store, fixture_recording(scratch->arena, name, snapshot, i), name,
                   PASSED, i);
  }
}

static void collect(Store *store, uint64_t max_bytes) {
  Error err;
  if (!store_collect(store, max_bytes, clock_micros(), &err))
    fail_msg("%s", err.message);
}

static void the_oldest_go_until_the_file_fits(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  fill(scratch, store);
  collect(store, 1 << 20);
  assert_in_range(store_file_size(store), 3 << 18, 1 << 20);
  bool is_kept = false;
  for (int i = 0; i < RECORDINGS; i++) {
    is_kept |= fixture_has_recording(scratch, store, name_of(scratch, i));
    assert_int_equal(fixture_records(scratch, store, name_of(scratch, i)).count, is_kept);
    assert_int_equal(fixture_has_content(store, class_of(scratch, i)), is_kept);
  }
  assert_true(is_kept);
}

static void a_store_that_fits_loses_nothing(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  fill(scratch, store);
  fixture_snapshot(scratch, store, "awaits its recording");
  collect(store, 1 << 30);
  for (int i = 0; i < RECORDINGS; i++)
    assert_true(fixture_has_recording(scratch, store, name_of(scratch, i)));
  assert_true(fixture_has_content(store, "awaits its recording"));
}

static void a_snapshot_that_was_collected_can_be_stored_again(void **state) {
  Scratch *scratch = *state;
  Store *store = fixture_open(scratch);
  fixture_snapshot(scratch, store, "class");
  collect(store, 1);
  assert_false(fixture_has_content(store, "class"));
  fixture_snapshot(scratch, store, "class");
  assert_true(fixture_has_content(store, "class"));
}

typedef struct Collector {
  Store *store;
  atomic_bool is_done, has_failed;
} Collector;

static void *collect_until_done(void *argument) {
  Collector *collector = argument;
  Error err;
  while (!collector->is_done)
    collector->has_failed |= !store_collect(collector->store, 1 << 30, clock_micros(), &err);
  return NULL;
}

static void no_write_is_lost_to_a_collection(void **state) {
  Scratch *scratch = *state;
  Collector collector = {.store = fixture_open(scratch)};
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, collect_until_done, &collector), 0);
  fill(scratch, collector.store);
  collector.is_done = true;
  pthread_join(thread, NULL);
  assert_false(collector.has_failed);
  for (int i = 0; i < RECORDINGS; i++)
    assert_int_equal(fixture_records(scratch, collector.store, name_of(scratch, i)).count, 1);
}

// Returns what was lost, or NULL.
static const char *adopt_and_retire(Scratch *scratch, bool fills) {
  Store *store;
  const char *loss;
  Error err;
  if (!store_adopt(fixture_folder(scratch), scratch->arena, &store, &loss, &err))
    fail_msg("%s", err.message);
  if (fills)
    fill(scratch, store);
  else
    for (int i = 0; i < RECORDINGS; i++) {
      assert_int_equal(fixture_records(scratch, store, name_of(scratch, i)).count, !loss);
      assert_int_equal(fixture_has_content(store, class_of(scratch, i)), !loss);
    }
  store_retire(store);
  return loss;
}

// Pages that are free may be ruined with no harm, so either outcome is right, but no other.
static void a_store_is_whole_or_set_aside_whichever_page_is_ruined(void **state) {
  Scratch *scratch = *state;
  assert_null(adopt_and_retire(scratch, true));
  scratch_run(scratch, "cp -r store sound");
  size_t losses = 0;
  for (int page = 0; page < 120; page += page < 60 ? 1 : 7) {
    scratch_run(scratch,
                "rm -r store; cp -r sound store; yes %c | "
                "dd of=store/data.mdb bs=4096 seek=%d count=1 conv=notrunc iflag=fullblock "
                "status=none",
                'A' + page % 26, page);
    losses += adopt_and_retire(scratch, false) != NULL;
    assert_int_equal(store_list_set_aside(fixture_folder(scratch), scratch->arena).count, losses);
  }
  assert_true(losses > 10);
}

static void sizes_are_read_as_people_write_them(void **state) {
  (void)state;
  uint64_t size;
  assert_true(size_parse("4096", &size) && size == 4096);
  assert_true(size_parse("500m", &size) && size == 500 << 20);
  assert_true(size_parse("1.5 GiB", &size) && size == 3U << 29);
  assert_true(size_parse("2KB", &size) && size == 2048);
  const char *wrong[] = {"", "0", "-1G", "G", "1e3", "0x10", "1X", "1GG", "1Gi", "99999999999T"};
  for (size_t i = 0; i < COUNT_OF(wrong); i++)
    assert_false(size_parse(wrong[i], &size));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(the_oldest_go_until_the_file_fits),
      SCRATCH_TEST(a_store_that_fits_loses_nothing),
      SCRATCH_TEST(a_snapshot_that_was_collected_can_be_stored_again),
      SCRATCH_TEST(no_write_is_lost_to_a_collection),
      SCRATCH_TEST(a_store_is_whole_or_set_aside_whichever_page_is_ruined),
      cmocka_unit_test(sizes_are_read_as_people_write_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
