#include "base/cancel.h"
#include "base/clock.h"
#include "base/message.h"
#include "graph/recording.h"
#include "select/rules/decide.h"
#include "select/suite_fixture.h"

static bool client_has_gone(void *context) {
  (void)context;
  return true;
}

static Winnow__Record *store_a_run(Shop *shop, const Suite *suite, Winnow__Outcome outcome) {
  Arena *arena = shop->arena;
  Winnow__Recording *recording = MESSAGE_NEW(arena, recording);
  recording->id = field_of_bytes(arena, bytes_random(arena, 16));
  recording->suite = field_of_bytes(arena, digest_bytes(&suite->id));
  recording->snapshot = field_of_bytes(arena, digest_bytes(&suite->snapshot_id));
  recording->time_micros = clock_micros();
  Winnow__Record *record = MESSAGE_NEW(arena, record);
  record->test = MESSAGE_NEW(arena, test);
  record->test->name = "shop.CartTest#total";
  record->recording = recording->id;
  record->run = field_of_bytes(arena, bytes_of_text("one run"));
  record->outcome = outcome;
  assert_true(store_append(shop->store, recording, MESSAGE_NEW(arena, recording_chunk),
                           (RecordList){&record, 1, 1}, &shop->err));
  return record;
}

static void a_cancelled_question_gets_no_skip_and_leaves_no_trace(void **state) {
  Shop *shop = *state;
  const Suite *suite = shop_open(shop);
  Winnow__Record *record = store_a_run(shop, suite, OUTCOME(PASSED));
  Question question = {suite, &record->test, .test_count = 1};
  Review *review = review_new(suite, 0, true, shop->arena);
  DecisionList cancelled = {0}, wanted = {0};

  cancel_watch(client_has_gone, NULL);
  bool ok = decide_in_jvm(&question, review, shop->arena, &cancelled, &shop->err);
  cancel_watch(NULL, NULL);
  assert_false(ok);
  assert_true(cancelled.items[0]->run);

  assert_true(decide_in_jvm(&question, review, shop->arena, &wanted, &shop->err));
  assert_int_equal(wanted.items[0]->cause, CAUSE(UNAFFECTED));
}

static void a_pass_on_retry_outlives_its_failure_as_one(void **state) {
  Shop *shop = *state;
  const Suite *suite = shop_open(shop);
  Winnow__Record *failure = store_a_run(shop, suite, OUTCOME(FAILED));
  store_a_run(shop, suite, OUTCOME(PASSED));
  assert_true(store_drop_recording(shop->store, bytes_of_field(failure->recording), &shop->err));
  DecisionList decisions = {0};
  assert_true(decide(&(Question){suite, &failure->test, .test_count = 1}, shop->arena, &decisions,
                     &shop->err));
  assert_int_equal(decisions.items[0]->cause, CAUSE(FAILED));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SHOP_TEST(a_cancelled_question_gets_no_skip_and_leaves_no_trace),
      SHOP_TEST(a_pass_on_retry_outlives_its_failure_as_one),
  };
  return cmocka_run_group_tests(tests, shop_group_set_up, shop_group_tear_down);
}
