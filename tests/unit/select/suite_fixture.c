#include "select/suite_fixture.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "support/javac.h"

static Scratch *built;

int shop_group_set_up(void **state) {
  (void)state;
  if (scratch_set_up((void **)&built) != 0)
    return -1;
  scratch_write(built, "shop/src/main/java/shop/Cart.java",
                "package shop; public class Cart implements Cloneable { int a; class Line {} }");
  scratch_write(built, "shop/src/test/java/shop/CartTest.java",
                "package shop; class CartTest extends Cart {}");
  scratch_write(built, "other/shop/Cart.java",
                "package shop; public class Cart implements Cloneable { int b; class Line {} }");
  scratch_write(built, "other/lib/Tool.java", "package lib; public class Tool {}");
  scratch_javac(built, "shop/src", "shop/target/classes", "-g");
  scratch_javac(built, "other", "spare", "-g:none");
  scratch_run(built, "jar cf lib.jar -C spare lib; cd shop/target; mkdir -p test-classes/shop;"
                     "mv classes/shop/CartTest.class test-classes/shop;"
                     "find ../.. -exec touch -d @1700000000 {} +");
  return 0;
}

int shop_group_tear_down(void **state) {
  (void)state;
  return scratch_tear_down((void **)&built);
}

int shop_set_up(void **state) {
  Scratch *scratch;
  if (scratch_set_up((void **)&scratch) != 0)
    return -1;
  Arena *arena = scratch->arena;
  scratch_run(scratch, "cp -a %s/. .", built->folder);
  Shop *shop = *state = ARENA_NEW(arena, Shop);
  *shop = (Shop){.scratch = scratch,
                 .arena = arena,
                 .files = file_cache_new(),
                 .checkout = "shop",
                 .jvm = MESSAGE_NEW(arena, jvm),
                 .caller = MESSAGE_NEW(arena, caller)};
  shop_set_class_path(shop, "target/test-classes:target/classes:../lib.jar");
  return store_open(shop_path(shop, "store"), &shop->store, &shop->err) ? 0 : -1;
}

int shop_tear_down(void **state) {
  Shop *shop = *state;
  store_close(shop->store);
  file_cache_free(shop->files);
  return scratch_tear_down(&(void *){shop->scratch});
}

const char *shop_path(Shop *shop, const char *name) {
  return path_join(shop->arena, path_real(shop->arena, shop->scratch->folder), name);
}

void shop_set_class_path(Shop *shop, const char *entries) {
  shop->jvm->n_class_path = 0;
  for (char *rest = text_copy(shop->arena, entries); rest;)
    MESSAGE_PUSH(shop->arena, shop->jvm, class_path, strsep(&rest, ":"));
}

void shop_set_flags(Shop *shop, const char *flags) {
  shop->jvm->n_flags = 0;
  for (char *rest = text_copy(shop->arena, flags); rest;)
    MESSAGE_PUSH(shop->arena, shop->jvm, flags, strsep(&rest, " "));
}

Winnow__Setting *shop_setting(Shop *shop, const char *key, const char *value) {
  Winnow__Setting *setting = MESSAGE_NEW(shop->arena, setting);
  setting->key = text_copy(shop->arena, key);
  setting->value = field_of_bytes(shop->arena, bytes_of_text(value));
  return setting;
}

static const Project *open_project(Shop *shop) {
  Project *project = ARENA_NEW(shop->arena, Project);
  shop->jvm->folder = (char *)shop_path(shop, shop->checkout);
  if (!project_open(shop->store, shop->jvm->folder, shop->arena, project, &shop->err))
    fail_msg("%s", shop->err.message);
  return project;
}

Suite *shop_try_open(Shop *shop) {
  Suite *suite = NULL;
  suite_open(shop->store, shop->files, open_project(shop), shop->jvm, shop->caller, shop->arena,
             &suite, &shop->err);
  return suite;
}

Suite *shop_try_reopen(Shop *shop) {
  const Project *project = open_project(shop);
  LaunchList launches;
  assert_true(store_get_launches(shop->store, project->root, shop->arena, &launches, &shop->err));
  assert_int_equal(launches.count, 1);
  Suite *suite = NULL;
  suite_reopen(shop->store, shop->files, project, launches.items[0], shop->caller, shop->arena,
               &suite, &shop->err);
  return suite;
}

Suite *shop_open(Shop *shop) {
  Suite *suite = shop_try_open(shop);
  if (!suite)
    fail_msg("%s", shop->err.message);
  return suite;
}

void shop_assert_difference(Shop *shop, const Suite *earlier, const char *expected) {
  const char *found = suite_environment_difference(shop_open(shop), earlier->snapshot, shop->arena);
  assert_string_equal(found ? found : "nothing", expected ? expected : "nothing");
}
