// suite_fixture.h: a built Maven project in `shop`, a store, and a JVM that would run its tests.
// Every file has one modification time. `spare` holds another shop/Cart.class, and `lib.jar` a
// third-party class.
#pragma once

#include "select/suite/suite.h"
#include "support/scratch.h"

typedef struct Shop {
  Scratch *scratch;
  Arena *arena;
  Store *store;
  FileCache *files;
  const char *checkout; // Relative to the scratch folder.
  Winnow__Jvm *jvm;
  Winnow__Caller *caller;
  Error err;
} Shop;

int shop_group_set_up(void **state); // Compiles, once.
int shop_group_tear_down(void **state);
int shop_set_up(void **state);
int shop_tear_down(void **state);
#define SHOP_TEST(test) cmocka_unit_test_setup_teardown(test, shop_set_up, shop_tear_down)

const char *shop_path(Shop *shop, const char *name);       // In the scratch folder.
void shop_set_class_path(Shop *shop, const char *entries); // Parted by colons.
void shop_set_flags(Shop *shop, const char *flags);        // Parted by spaces.
Winnow__Setting *shop_setting(Shop *shop, const char *key, const char *value);

// The first two give NULL and fill `err` on failure; the third fails the test.
Suite *shop_try_open(Shop *shop);
Suite *shop_try_reopen(Shop *shop);
Suite *shop_open(Shop *shop);

// Opens the suite again, and checks how its environment differs: NULL for not at all.
void shop_assert_difference(Shop *shop, const Suite *earlier, const char *expected);
