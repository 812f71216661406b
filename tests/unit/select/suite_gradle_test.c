#include "select/suite_fixture.h"

static void the_workers_jar_counts_by_gradles_version(void **state) {
  Shop *shop = *state;
  scratch_run(shop->scratch, "for home in ann/9.3 ci/9.3 ci/9.4; do mkdir -p $home/workerMain;"
                             "echo $home >stamp; jar cf $home/workerMain/gradle-worker.jar stamp;"
                             "done");
  shop_set_class_path(shop, "../ann/9.3/workerMain/gradle-worker.jar:target/classes");
  Suite *before = shop_open(shop);
  shop_set_class_path(shop, "../ci/9.3/workerMain/gradle-worker.jar:target/classes");
  shop_assert_difference(shop, before, NULL);
  shop_set_class_path(shop, "../ci/9.4/workerMain/gradle-worker.jar:target/classes");
  shop_assert_difference(shop, before, "the version of Gradle changed");
}

static void a_build_folder_may_be_moved(void **state) {
  Shop *shop = *state;
  scratch_run(shop->scratch, "cd shop; mkdir -p out/classes/kotlin out/libs out/tmp libs;"
                             "mv target/test-classes out/classes/kotlin/it; mv src/test src/it;"
                             "jar cf out/libs/shop.jar -C target/classes .; cp ../lib.jar libs");
  shop_set_class_path(shop, "out/classes/kotlin/it:out/libs/shop.jar:libs/lib.jar");
  Suite *suite = shop_open(shop);
  assert_int_equal(suite->project_roots.count, 2);
  assert_int_equal(suite->library_jars.count, 1);
  assert_string_equal(program_entry(suite->program, "shop/CartTest")->source_path,
                      "src/it/java/shop/CartTest.java");
  assert_string_equal(program_entry(suite->program, "shop/Cart")->source_path,
                      "src/main/java/shop/Cart.java");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SHOP_TEST(the_workers_jar_counts_by_gradles_version),
      SHOP_TEST(a_build_folder_may_be_moved),
  };
  return cmocka_run_group_tests(tests, shop_group_set_up, shop_group_tear_down);
}
