#include "base/message.h"
#include "base/text.h"
#include "select/suite_fixture.h"

static void set_flags_with_paths(Shop *shop, const char *agent) {
  const char *root = shop_path(shop, shop->checkout);
  shop_set_flags(shop, text_format(shop->arena,
                                   "--patch-module=shop=%s/target -Djava.io.tmpdir=%s/target "
                                   "-javaagent:%s",
                                   root, root, shop_path(shop, agent)));
}

static void another_checkout_has_the_same_snapshot(void **state) {
  Shop *shop = *state;
  set_flags_with_paths(shop, "lib.jar");
  Digest id = shop_open(shop)->snapshot_id;
  scratch_run(shop->scratch, "mkdir ci; cp -r shop lib.jar ci; cp lib.jar ci/agent123.jar");
  shop->checkout = "ci/shop";
  set_flags_with_paths(shop, "ci/agent123.jar");
  Suite *suite = shop_open(shop);
  assert_true(digest_equal(suite->snapshot_id, id));
  scratch_run(shop->scratch, "echo >>ci/agent123.jar");
  shop_assert_difference(shop, suite, "the code named by -javaagent changed");
}

static void flags_count_unless_they_are_inputs_or_diagnostics(void **state) {
  static const char *const cases[][2] = {
      {"-ea -da -Dshop.currency=USD -Djava.class.path=x", NULL},
      {"-ea -Xlog:gc:file=1.log -da -agentlib:jdwp=address=5005 -XX:HeapDumpPath=2", NULL},
      {"-ea -da -javaagent:/opt/winnow-agent.jar=run=1", NULL},
      {"-ea -da -Duser.name=ann", NULL},
      {"-da -ea", "the JVM's flags changed"},
      {"-ea -da -Xss1m", "the JVM's flags changed"},
      {"-ea -da -Duser.timezone=UTC", "the property user.timezone is new"},
  };
  Shop *shop = *state;
  scratch_write(shop->scratch, "shop/.winnow.yml", "ignore: {properties: user.name}");
  shop_set_flags(shop, "-ea -da");
  Suite *before = shop_open(shop);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    shop_set_flags(shop, cases[i][0]);
    shop_assert_difference(shop, before, cases[i][1]);
  }
  shop_set_flags(shop, "-javaagent:jacocoagent.jar=destfile=1.exec,includes=a");
  before = shop_open(shop);
  shop_set_flags(shop, "-javaagent:jacocoagent.jar=destfile=2.exec,includes=a");
  shop_assert_difference(shop, before, NULL);
  shop_set_flags(shop, "-javaagent:jacocoagent.jar=destfile=2.exec,includes=b");
  shop_assert_difference(shop, before, "the JVM's flags changed");
}

static void the_platform_and_what_no_probe_sees_count(void **state) {
  Shop *shop = *state;
  MESSAGE_PUSH(shop->arena, shop->jvm, platform, shop_setting(shop, "the JDK", "17"));
  Suite *before = shop_open(shop);
  MESSAGE_PUSH(shop->arena, shop->jvm, variables, shop_setting(shop, "SHOP_MODE", "fast"));
  shop_assert_difference(shop, before, NULL);
  shop->jvm->platform[0] = shop_setting(shop, "the JDK", "25");
  shop_assert_difference(shop, before, "the JDK changed");
  MESSAGE_PUSH(shop->arena, shop->jvm, variables, shop_setting(shop, "LD_PRELOAD", "faketime.so"));
  shop_assert_difference(shop, before, "the variable LD_PRELOAD is new");
  MESSAGE_PUSH(shop->arena, shop->jvm, properties, shop_setting(shop, "junit.parallel", "true"));
  shop_assert_difference(shop, before, "the property junit.parallel is new");
}

static void jars_count_by_content_and_order(void **state) {
  Shop *shop = *state;
  Suite *before = shop_open(shop);
  shop_set_class_path(shop, "target/test-classes:../lib.jar:target/classes");
  shop_assert_difference(shop, before, "the order of the class path changed");
  scratch_run(shop->scratch, "jar uf lib.jar other; touch -d @1700000000 lib.jar");
  shop_assert_difference(shop, before, "the jar lib.jar changed");
  scratch_write(shop->scratch, "shop/target/classes/module-info.class", "");
  shop_assert_difference(shop, before, "the module declaration in target/classes is new");
}

static void package(Shop *shop, int build, const char *prices) {
  scratch_run(shop->scratch,
              "cd shop/target/classes; mkdir -p META-INF/maven; echo %s >prices.txt;"
              "echo %d | tee git.properties >META-INF/maven/pom.properties;"
              "echo 'Build-Time: %d' >../manifest; jar cfm ../shop.jar ../manifest .",
              prices, build, build);
}

static void a_sibling_jar_is_project_code(void **state) {
  Shop *shop = *state;
  package(shop, 1, "cheap");
  scratch_run(shop->scratch, "mkdir shop/target/dependency; cp lib.jar shop/target/dependency");
  shop_set_class_path(shop, "target/shop.jar:target/dependency/lib.jar");
  Suite *before = shop_open(shop);
  assert_string_equal(before->name, "target/shop.jar");
  assert_int_equal(before->library_jars.count, 1);
  assert_string_equal(program_entry(before->program, "shop/Cart")->source_path,
                      "src/main/java/shop/Cart.java");
  scratch_run(shop->scratch, "cp spare/shop/Cart.class shop/target/classes/shop");
  package(shop, 2, "cheap");
  shop_assert_difference(shop, before, NULL);
  assert_non_null(class_field(program_class(shop_open(shop)->program, "shop/Cart"), "b", "I"));
  package(shop, 2, "dear"); // An input of the tests that read it.
  shop_assert_difference(shop, before, NULL);
  scratch_run(shop->scratch, "cd shop/target/classes; mkdir -p META-INF/versions/11/shop;"
                             "cp shop/Cart.class META-INF/versions/11/shop");
  package(shop, 2, "dear");
  shop_assert_difference(shop, before, "the set of resources in target/classes is new");
}

static void extra_inputs_count_by_name_and_content(void **state) {
  Shop *shop = *state;
  scratch_write(shop->scratch, "shop/.winnow.yml", "inputs: ['db/**/*.sql', 'n*/', later.txt]");
  scratch_write(shop->scratch, "shop/db/v1/a.sql", "1");
  Suite *before = shop_open(shop);
  scratch_write(shop->scratch, "shop/db/v1/notes.txt", "");
  shop_assert_difference(shop, before, NULL);
  scratch_write(shop->scratch, "shop/db/v1/a.sql", "2");
  shop_assert_difference(shop, before, "the input db/v1/a.sql changed");
  scratch_run(shop->scratch, "rm shop/db/v1/a.sql");
  shop_assert_difference(shop, before, "the input db/v1/a.sql is gone");
  scratch_write(shop->scratch, "shop/native/x/lib.so", "");
  shop_assert_difference(shop, before, "the input native/x/lib.so is new");
  scratch_write(shop->scratch, "shop/later.txt", "");
  shop_assert_difference(shop, before, "the input later.txt is new");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SHOP_TEST(another_checkout_has_the_same_snapshot),
      SHOP_TEST(flags_count_unless_they_are_inputs_or_diagnostics),
      SHOP_TEST(the_platform_and_what_no_probe_sees_count),
      SHOP_TEST(jars_count_by_content_and_order),
      SHOP_TEST(a_sibling_jar_is_project_code),
      SHOP_TEST(extra_inputs_count_by_name_and_content),
  };
  return cmocka_run_group_tests(tests, shop_group_set_up, shop_group_tear_down);
}
