#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/message.h"
#include "base/text.h"
#include "select/ask/offers.h"
#include "select/fleet/balance.h"
#include "select/fleet/parties.h"
#include "select/fleet/partition.h"
#include "select/fleet/trust.h"
#include "select/rules/cause.h"

static const uint64_t SECOND = 1000000;

static int set_up(void **state) {
  *state = arena_new();
  return 0;
}

static int tear_down(void **state) {
  arena_free(*state);
  return 0;
}

// `group` and `needs` may be empty.
static Winnow__Test *test_of(Arena *arena, const char *name, const char *group, const char *needs) {
  Winnow__Test *test = MESSAGE_NEW(arena, test);
  test->name = (char *)name;
  test->group = (char *)group;
  if (*needs)
    MESSAGE_PUSH(arena, test, needs, (char *)needs);
  return test;
}

static const char *describe_parties(Arena *arena, Winnow__Test *const *tests, size_t count) {
  Buffer text = {.arena = arena};
  PartyList parties = parties_form(tests, count, arena);
  LIST_EACH (party, parties) {
    buffer_format(&text, "%s:", party->name);
    LIST_EACH (member, party->members)
      buffer_format(&text, " %u", *member);
    buffer_format(&text, ";");
  }
  return buffer_text(&text);
}

static void groups_and_needs_make_parties(void **state) {
  Arena *arena = *state;
  Winnow__Test *tests[] = {
      test_of(arena, "A#a", "", "C#z"),  test_of(arena, "A#b", "", "A#a"),
      test_of(arena, "A#c", "", ""),     test_of(arena, "C#z", "", ""),
      test_of(arena, "D#a", "paid", ""), test_of(arena, "E#a", "paid", ""),
  };
  assert_string_equal(describe_parties(arena, tests, 6), "C#z: 0 1 3;A#c: 2;paid: 4 5;");
  // A class at a time, or with a filter, the names stay.
  assert_string_equal(describe_parties(arena, tests + 5, 1), "paid: 0;");
  assert_string_equal(describe_parties(arena, tests + 3, 1), "C#z: 0;");
  assert_string_equal(describe_parties(arena, tests, 0), "");
}

static void labels_go_by_their_owner(void **state) {
  Arena *arena = *state;
  Winnow__Test *tests[] = {test_of(arena, "A#at 12:00", "", ""),
                           test_of(arena, "/agent/1/cart.feature#Small", "", "")};
  tests[0]->is_label = tests[1]->is_label = true;
  assert_string_equal(describe_parties(arena, tests, 2), "A: 0;cart.feature: 1;");
}

static void the_hash_is_fixed_and_even(void **state) {
  // The SHA-256 of "abc" begins ba7816bf8f01cfea.
  assert_int_equal(partition_place(&(Partition){.count = 997}, "abc"),
                   UINT64_C(0xba7816bf8f01cfea) % 997 + 1);
  size_t counts[5] = {0};
  for (int i = 0; i < 4000; i++)
    counts[partition_place(&(Partition){.count = 4}, text_format(*state, "A#t%d", i))]++;
  for (size_t shard = 1; shard <= 4; shard++)
    assert_in_range(counts[shard], 900, 1100);
}

static void a_wrong_partition_is_refused(void **state) {
  Winnow__Placement one = WINNOW__PLACEMENT__INIT, other = WINNOW__PLACEMENT__INIT;
  one.name = other.name = "A#a";
  one.shard = 1;
  Winnow__Shard shard = WINNOW__SHARD__INIT;
  shard.placements = (Winnow__Placement *[]){&one, &other};
  shard.n_placements = 2;
  const struct {
    uint32_t index, count, other;
    const char *complaint;
  } cases[] = {{1, 0, 1, "there may be 1 to 1000 shards, not 0"},
               {0, 2, 1, "there is no shard 0 of 2"},
               {3, 2, 1, "there is no shard 3 of 2"},
               {1, 2, 3, "the plan puts A#a in shard 3 of 2"},
               {1, 2, 2, "the plan puts A#a in two shards"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Partition partition;
    Error err;
    shard.index = cases[i].index;
    shard.count = cases[i].count;
    other.shard = cases[i].other;
    assert_false(partition_open(&shard, *state, &partition, &err));
    assert_string_equal(err.message, cases[i].complaint);
  }
}

static Partition open_plan(Arena *arena, const Winnow__ShardPlan *plan) {
  Winnow__Shard shard = WINNOW__SHARD__INIT;
  shard.index = 1;
  shard.count = (uint32_t)plan->n_total_micros;
  shard.placements = plan->placements;
  shard.n_placements = plan->n_placements;
  Partition partition;
  Error err;
  assert_true(partition_open(&shard, arena, &partition, &err));
  return partition;
}

// Sixty classes of five tests, of which a few are slow, in groups, or in chains.
static WeightList many_weights(Arena *arena) {
  WeightList weights = {0};
  for (uint64_t i = 0; i < 300; i++) {
    const char *class = text_format(arena, "C%d", (int)i / 5);
    const char *needs = i % 50 == 7 ? text_format(arena, "C59#t%d", 295 + (int)i % 3) : "";
    Winnow__Test *test =
        test_of(arena, text_format(arena, "%s#t%d", class, (int)i), i / 5 % 9 ? "" : class, needs);
    LIST_PUSH(arena, &weights, (Weight){test, (i % 37 ? 1 + i % 3 : 40) * SECOND, true});
  }
  return weights;
}

static void a_plan_is_even_and_is_what_shards_follow(void **state) {
  Arena *arena = *state;
  WeightList weights = many_weights(arena);
  Winnow__Test **tests = ARENA_ARRAY(arena, Winnow__Test *, weights.count);
  uint64_t all = 0;
  for (size_t i = 0; i < weights.count; i++) {
    tests[i] = weights.items[i].test;
    all += weights.items[i].micros;
  }
  for (uint32_t count = 1; count <= 8; count++) {
    const Winnow__ShardPlan *plan = balance_shards(weights, count, arena);
    Partition partition = open_plan(arena, plan);
    uint64_t *loads = ARENA_ARRAY(arena, uint64_t, count);
    PartyList parties = parties_form(tests, weights.count, arena);
    LIST_EACH (party, parties)
      LIST_EACH (member, party->members) {
        uint32_t shard = partition_place(&partition, party->name);
        assert_int_equal(partition_place(&partition, tests[*member]->name), shard);
        loads[shard - 1] += weights.items[*member].micros;
      }
    for (uint32_t i = 0; i < count; i++) {
      assert_int_equal(loads[i], plan->expected_micros[i]);
      assert_in_range(loads[i], all / count * 95 / 100, all / count * 105 / 100);
    }
  }
}

static void the_order_of_weights_does_not_count(void **state) {
  Arena *arena = *state;
  WeightList weights = many_weights(arena), reversed = {0};
  for (size_t i = weights.count; i--;)
    LIST_PUSH(arena, &reversed, weights.items[i]);
  assert_true(bytes_equal(message_pack(arena, balance_shards(weights, 5, arena)),
                          message_pack(arena, balance_shards(reversed, 5, arena))));
}

static void small_classes_stay_whole_and_large_ones_part(void **state) {
  Arena *arena = *state;
  const char *names[] = {"Large#a", "Large#b", "Small#a", "Small#b", "Small$Inner#c"};
  WeightList weights = {0};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    LIST_PUSH(arena, &weights,
              (Weight){test_of(arena, names[i], "", ""), (i < 2 ? 100 : 1) * SECOND, true});
  Partition partition = open_plan(arena, balance_shards(weights, 2, arena));
  const uint32_t expected[] = {1, 2, 1, 1, 1};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    assert_int_equal(partition_place(&partition, names[i]), expected[i]);
}

static void what_will_run_is_balanced_first(void **state) {
  Arena *arena = *state;
  Weight items[] = {{test_of(arena, "A#a", "", ""), 10 * SECOND, false},
                    {test_of(arena, "B#a", "", ""), 2 * SECOND, true},
                    {test_of(arena, "C#new", "", ""), 0, true}};
  const Winnow__ShardPlan *plan = balance_shards((WeightList){items, 3, 3}, 2, arena);
  assert_int_equal(plan->expected_micros[0], 6 * SECOND);
  assert_int_equal(plan->expected_micros[1], 2 * SECOND);
  assert_int_equal(plan->total_micros[1], 12 * SECOND);
}

static DecisionList all_skipped(Arena *arena, size_t count) {
  DecisionList decisions = {0};
  for (size_t i = 0; i < count; i++) {
    LIST_PUSH(arena, &decisions, MESSAGE_NEW(arena, decision));
    decisions.items[i]->cause = CAUSE(UNAFFECTED);
  }
  return decisions;
}

static void an_audit_is_fair_and_takes_whole_parties(void **state) {
  Arena *arena = *state;
  Winnow__Test *tests[] = {test_of(arena, "A#a", "A", ""), test_of(arena, "A#b", "A", ""),
                           test_of(arena, "B#a", "", ""), test_of(arena, "B#b", "", "B#a"),
                           test_of(arena, "C#a", "", "")};
  size_t draws[COUNT_OF(tests)] = {0};
  for (uint64_t seed = 0; seed < 1000; seed++) {
    DecisionList decisions = all_skipped(arena, COUNT_OF(tests));
    trust_audit((Audit){10, seed, false}, tests, decisions, arena);
    assert_int_equal(decisions.items[0]->run, decisions.items[1]->run);
    assert_int_equal(decisions.items[2]->run, decisions.items[3]->run);
    for (size_t i = 0; i < COUNT_OF(tests); i++)
      draws[i] += trust_is_trial(decisions.items[i]);
    assert_int_equal(trust_audit((Audit){1, seed, true}, tests + 4, all_skipped(arena, 1), arena),
                     1);
  }
  for (size_t i = 0; i < COUNT_OF(tests); i++)
    assert_in_range(draws[i], 100, 220);
}

static void offers_that_no_run_takes_are_forgotten(void **state) {
  Arena *arena = *state;
  Offers *offers = offers_new();
  for (int i = 0; i <= OFFERS_KEPT; i++)
    offers_put(offers, text_format(arena, "/%d", i), (Offer){.left_out = all_skipped(arena, 1)});
  offers_put(offers, "/1", (Offer){.left_out = all_skipped(arena, 2)});
  assert_int_equal(offers_take(offers, "/0", arena).left_out.count, 0);
  assert_int_equal(offers_take(offers, "/1", arena).left_out.count, 2);
  assert_int_equal(offers_take(offers, "/1", arena).left_out.count, 0);
  assert_int_equal(offers_take(offers, "/2", arena).left_out.count, 1);
  offers_free(offers);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(groups_and_needs_make_parties),
      TEST(labels_go_by_their_owner),
      TEST(the_hash_is_fixed_and_even),
      TEST(a_wrong_partition_is_refused),
      TEST(a_plan_is_even_and_is_what_shards_follow),
      TEST(the_order_of_weights_does_not_count),
      TEST(small_classes_stay_whole_and_large_ones_part),
      TEST(what_will_run_is_balanced_first),
      TEST(an_audit_is_fair_and_takes_whole_parties),
      TEST(offers_that_no_run_takes_are_forgotten),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
