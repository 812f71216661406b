#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/suite_fixture.h"

static const char REBUILD_CART[] = "cp -p spare/shop/Cart.class shop/target/classes/shop";

static Bytes store_data(Shop *shop) {
  Bytes data;
  assert_true(file_read(shop_path(shop, "store/data.mdb"), shop->arena, &data, &shop->err));
  return data;
}

static const char *source_of(const Suite *suite, const char *class) {
  return program_entry(suite->program, class)->source_path;
}

static void has_classes_sources_and_libraries(void **state) {
  Shop *shop = *state;
  scratch_run(shop->scratch, "cp spare/lib/Tool.class shop/target/test-classes/Misplaced.class");
  Suite *suite = shop_open(shop);
  assert_string_equal(suite->name, "target/test-classes");
  assert_int_equal(suite->snapshot->n_classes, 3);
  assert_string_equal(source_of(suite, "shop/Cart$Line"), "src/main/java/shop/Cart.java");
  assert_string_equal(source_of(suite, "shop/CartTest"), "src/test/java/shop/CartTest.java");
  assert_string_equal(program_entry(suite->program, "shop/Cart")->supertypes.items[1],
                      "java/lang/Cloneable");
  assert_string_equal(program_class(suite->program, "shop/CartTest")->super, "shop/Cart");
  assert_null(program_class(suite->program, "lib/Tool"));
  assert_non_null(program_find(suite->program, "lib/Tool"));

  Digest digest;
  Bytes source;
  assert_true(
      digest_from_bytes(bytes_of_field(suite->snapshot->classes[2]->source_digest), &digest));
  assert_true(store_get_blob(shop->store, digest, shop->arena, &source, &shop->err));
  assert_true(bytes_equal(source, bytes_of_text("package shop; class CartTest extends Cart {}")));
}

static void an_earlier_snapshot_keeps_its_classes(void **state) {
  Shop *shop = *state;
  Suite *before = shop_open(shop);
  assert_true(suite_check_unchanged(before, &shop->err));
  scratch_run(shop->scratch, REBUILD_CART);
  assert_false(suite_check_unchanged(before, &shop->err));
  assert_int_equal(shop->err.kind, ERROR_STALE);
  assert_contains(shop->err.message, "'target/classes/shop/Cart.class' changed");

  Suite *after = shop_open(shop);
  const Winnow__Snapshot *snapshot;
  Program *program;
  assert_true(suite_load_snapshot(after, before->snapshot_id, shop->arena, &snapshot, &program,
                                  &shop->err));
  assert_non_null(class_field(program_class(program, "shop/Cart"), "a", "I"));
  assert_non_null(class_field(program_class(after->program, "shop/Cart"), "b", "I"));
  assert_non_null(program_find(program, "lib/Tool"));
  assert_null(suite_environment_difference(after, snapshot, shop->arena));
  assert_false(
      suite_load_snapshot(after, (Digest){0}, shop->arena, &snapshot, &program, &shop->err));
}

static void notices_classes_and_jars_that_come_and_go(void **state) {
  Shop *shop = *state;
  Suite *suite = shop_open(shop);
  const char *steps[][2] = {
      {"rm lib.jar", "the jar lib.jar is gone"},
      {"rm shop/target/test-classes/shop/*", "'shop/CartTest.class' is gone"},
      {"cp -r spare/lib shop/target/classes", "lib/Tool.class' is new"},
  };
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    scratch_run(shop->scratch, "%s", steps[i][0]);
    assert_false(suite_check_unchanged(suite, &shop->err));
    assert_contains(shop->err.message, steps[i][1]);
  }
}

static void opening_again_writes_nothing_even_in_a_new_daemon(void **state) {
  Shop *shop = *state;
  Digest id = shop_open(shop)->snapshot_id;
  Bytes before = store_data(shop);
  file_cache_free(shop->files);
  shop->files = file_cache_new();
  MESSAGE_PUSH(shop->arena, shop->jvm, properties, shop_setting(shop, "sun.java.command", "x123"));
  scratch_write(shop->scratch, "shop/target/classes/prices.txt", "a resource");
  assert_true(digest_equal(shop_open(shop)->snapshot_id, id));
  assert_true(digest_equal(shop_try_reopen(shop)->snapshot_id, id));
  assert_true(bytes_equal(before, store_data(shop)));
}

static void a_booter_jar_leaves_no_trace(void **state) {
  Shop *shop = *state;
  Suite *plain = shop_open(shop);
  scratch_write(
      shop->scratch, "manifest",
      text_format(shop->arena,
                  "Class-Path: ../test%%2dclasses/ ../cla\r\n sses/ gone.jar file://%s\r\n",
                  shop_path(shop, "lib.jar")));
  scratch_run(shop->scratch, "mkdir shop/target/surefire; cp lib.jar winnow-agent.jar;"
                             "jar cfm shop/target/surefire/booter123.jar manifest");
  shop_set_class_path(shop, "target/surefire/booter123.jar:target/classes:../winnow-agent.jar");
  Suite *booted = shop_open(shop);
  assert_true(digest_equal(booted->snapshot_id, plain->snapshot_id));
  assert_int_equal(booted->project_roots.count, 2);
  assert_int_equal(booted->library_jars.count, 1);
  scratch_run(shop->scratch, "rm -r shop/target/surefire");
  assert_true(digest_equal(shop_try_reopen(shop)->snapshot_id, plain->snapshot_id));
}

static void the_first_root_wins(void **state) {
  Shop *shop = *state;
  shop_set_class_path(shop, "target/test-classes:../spare:target/classes");
  Suite *suite = shop_open(shop);
  assert_non_null(class_field(program_class(suite->program, "shop/Cart"), "b", "I"));
  assert_string_equal(source_of(suite, "shop/Cart$Line"), "src/main/java/shop/Cart.java");
}

static void finds_gradle_and_generated_sources(void **state) {
  Shop *shop = *state;
  scratch_run(shop->scratch, "cd shop; g=build/generated/sources/annotationProcessor/java;"
                             "mkdir -p build/classes/java $g; mv src/main/java $g/main;"
                             "mv target/classes build/classes/java/main; mv src/test src/it;"
                             "mv target/test-classes build/classes/java/it");
  shop_set_class_path(shop, "build/classes/java/it:build/classes/java/main");
  Suite *suite = shop_open(shop);
  assert_string_equal(source_of(suite, "shop/CartTest"), "src/it/java/shop/CartTest.java");
  assert_string_equal(source_of(suite, "shop/Cart"),
                      "build/generated/sources/annotationProcessor/java/main/shop/Cart.java");
}

static void bad_input_is_named(void **state) {
  Shop *shop = *state;
  shop_set_class_path(shop, "../lib.jar:missing");
  assert_null(shop_try_open(shop));
  assert_contains(shop->err.message, "has no project classes");
  shop_set_class_path(shop, "target/classes:../lib.jar:src/main/java/shop/Cart.java");
  assert_non_null(shop_try_open(shop));
  scratch_run(shop->scratch, "truncate -s 40 shop/target/classes/shop/Cart.class");
  assert_null(shop_try_open(shop));
  assert_contains(shop->err.message, "target/classes/shop/Cart.class'");
  scratch_run(shop->scratch, "truncate -s 40 lib.jar");
  assert_null(shop_try_open(shop));
  assert_contains(shop->err.message, "lib.jar'");
}

static void assert_stale(Shop *shop, const char *message) {
  assert_null(shop_try_reopen(shop));
  assert_int_equal(shop->err.kind, ERROR_STALE);
  assert_string_equal(shop->err.message, message);
}

static void reopening_refuses_classes_older_than_their_sources(void **state) {
  Shop *shop = *state;
  scratch_write(shop->scratch, "shop/src/main/java/shop/package-info.java", "package shop;");
  shop_open(shop);
  scratch_run(shop->scratch, "touch shop/src/main/java/shop/Cart.java");
  assert_non_null(shop_try_reopen(shop));
  scratch_run(shop->scratch, "echo >>shop/src/main/java/shop/Cart.java");
  assert_stale(shop, "'src/main/java/shop/Cart.java' is newer than its class; build first");
  scratch_run(shop->scratch, "touch -d @1700000000 shop/src/main/java/shop/Cart.java");
  assert_non_null(shop_try_reopen(shop));
  scratch_write(shop->scratch, "shop/src/test/java/shop/NewTest.java", "");
  assert_stale(shop, "'src/test/java/shop/NewTest.java' is newer than every class; build first");
  scratch_run(shop->scratch, "rm -r shop/target/classes");
  assert_stale(shop, "'target/classes' is gone; build first");
}

static void set_both(Shop *shop, const char *key, const char *value) {
  MESSAGE_PUSH(shop->arena, shop->jvm, variables, shop_setting(shop, key, value));
  MESSAGE_PUSH(shop->arena, shop->caller, variables, shop_setting(shop, key, value));
}

static void assert_setting(const Suite *suite, const Table *table, const char *key,
                           const char *value) {
  assert_true(digest_equal(*(const Digest *)table_get(table, key),
                           project_digest_value(suite->project, bytes_of_text(value))));
}

static void reopening_takes_the_callers_variables_and_stores_no_value(void **state) {
  Shop *shop = *state;
  set_both(shop, "KEPT", "hunter2");
  set_both(shop, "CHANGED", "old");
  set_both(shop, "UNSET", "old");
  MESSAGE_PUSH(shop->arena, shop->jvm, variables, shop_setting(shop, "BY_BUILD", "yes"));
  MESSAGE_PUSH(shop->arena, shop->jvm, properties, shop_setting(shop, "token", "hunter2"));
  shop_set_flags(shop, "-Dtoken=hunter2 -Djavax.password=hunter2 -javaagent:../lib.jar=hunter2");
  shop_open(shop);
  Bytes data = store_data(shop);
  assert_null(memmem(data.data, data.size, "hunter2", strlen("hunter2")));

  shop->caller->variables[1] = shop_setting(shop, "CHANGED", "new");
  shop->caller->variables[2] = shop_setting(shop, "ADDED", "new");
  Suite *suite = shop_try_reopen(shop);
  assert_setting(suite, &suite->variables, "KEPT", "hunter2");
  assert_setting(suite, &suite->variables, "BY_BUILD", "yes");
  assert_setting(suite, &suite->variables, "CHANGED", "new");
  assert_setting(suite, &suite->variables, "ADDED", "new");
  assert_false(table_has(&suite->variables, "UNSET"));
  assert_setting(suite, &suite->properties, "token", "hunter2");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SHOP_TEST(has_classes_sources_and_libraries),
      SHOP_TEST(an_earlier_snapshot_keeps_its_classes),
      SHOP_TEST(notices_classes_and_jars_that_come_and_go),
      SHOP_TEST(opening_again_writes_nothing_even_in_a_new_daemon),
      SHOP_TEST(a_booter_jar_leaves_no_trace),
      SHOP_TEST(the_first_root_wins),
      SHOP_TEST(finds_gradle_and_generated_sources),
      SHOP_TEST(bad_input_is_named),
      SHOP_TEST(reopening_refuses_classes_older_than_their_sources),
      SHOP_TEST(reopening_takes_the_callers_variables_and_stores_no_value),
  };
  return cmocka_run_group_tests(tests, shop_group_set_up, shop_group_tear_down);
}
