#include "support/shop.h"

#include <stdio.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "classfile/libraries.h"
#include "support/samples.h"

static const char CLASSES[] = "target/classes";

static Winnow__Jvm *describe_jvm(const char *root, Side side, Arena *arena) {
  Winnow__Jvm *jvm = MESSAGE_NEW(arena, jvm);
  jvm->folder = (char *)root;
  jvm->java_home = (char *)libraries_default_java_home(arena);
  FUZZ_REQUIRE(jvm->java_home);
  MESSAGE_PUSH(arena, jvm, class_path, (char *)CLASSES);
  Winnow__Setting *setting = MESSAGE_NEW(arena, setting);
  setting->key = "REGION";
  setting->value = field_of_bytes(arena, bytes_of_text(side == SIDE_OLD ? "north" : "south"));
  MESSAGE_PUSH(arena, jvm, variables, setting);
  return jvm;
}

static Suite *open_step(const Shop *shop, const Sample *step, Side side, Arena *arena) {
  const char *root = shop->project->root, *classes = path_join(arena, root, CLASSES);
  if (side == SIDE_NEW)
    FUZZ_REQUIRE(rename(classes, path_join(arena, fuzz_folder(), "old")) == 0);
  for (size_t i = 0; i < step->names.count; i++)
    fuzz_write(path_join(arena, classes, step->names.items[i]), step->classes.items[i]);
  Suite *suite;
  Error err;
  FUZZ_SUCCEED(suite_open(shop->store, shop->files, shop->project, describe_jvm(root, side, arena),
                          shop->caller, arena, &suite, &err),
               &err);
  return suite;
}

Shop shop_open(Arena *arena) {
  Winnow__Caller *caller = MESSAGE_NEW(arena, caller);
  caller->folder = path_join(arena, fuzz_folder(), "shop");
  fuzz_write(path_join(arena, caller->folder, "rates.csv"), bytes_of_text("1,2\n"));
  Shop shop = {.files = file_cache_new(), .project = ARENA_NEW(arena, Project), .caller = caller};
  Error err;
  FUZZ_SUCCEED(store_open(path_join(arena, fuzz_folder(), "store"), &shop.store, &err), &err);
  FUZZ_SUCCEED(project_open(shop.store, caller->folder, arena, shop.project, &err), &err);
  SampleList samples = samples_read(arena);
  Side side = SIDE_OLD;
  LIST_EACH (step, samples)
    if (side < SIDE_COUNT && text_equal(step->project, "shop")) {
      FUZZ_REQUIRE(step->classes.count);
      shop.suites[side] = open_step(&shop, step, side, arena);
      side++;
    }
  FUZZ_REQUIRE(side == SIDE_COUNT);
  return shop;
}
