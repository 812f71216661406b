#include "checkout.h"

#include <stdio.h>

#include "base/file.h"
#include "base/text.h"
#include "bytecode.h"
#include "fail.h"
#include "java.h"

static const char POM[] = "<project>\n  <modelVersion>4.0.0</modelVersion>\n"
                          "  <groupId>com.shop</groupId>\n  <artifactId>shop</artifactId>\n"
                          "  <version>1</version>\n</project>\n";
static const char CONFIGURATION[] = "expiry:\n  snapshots: 1000\n";

void checkout_write_file(const char *path, Bytes content) {
  Arena *arena = arena_new();
  Error err;
  fail_unless(folder_create(path_parent(arena, path), &err), &err);
  const char *draft = file_exists(path) ? text_format(arena, "%s.new", path) : path;
  FILE *file = fopen(draft, "wb");
  fail_with_errno_unless(file && fwrite(content.data, 1, content.size, file) == content.size &&
                             fclose(file) == 0 && (draft == path || rename(draft, path) == 0),
                         "write", path);
  arena_free(arena);
}

Checkout *checkout_new(Model *model, const char *root) {
  Arena *arena = model->arena;
  Checkout *checkout = ARENA_NEW(arena, Checkout);
  *checkout = (Checkout){model, root, .digests = ARENA_ARRAY(arena, Digest, model->class_count)};
  for (uint32_t class = 0; class < model->class_count; class ++) {
    bool is_test = model_role(model, class) == ROLE_TEST;
    LIST_PUSH(arena, &checkout->class_files,
              text_format(arena, "%s/target/%s/%s.class", root,
                          is_test ? "test-classes" : "classes", model->names[class]));
    LIST_PUSH(arena, &checkout->source_files,
              text_format(arena, "%s/src/%s/java/%s.java", root, is_test ? "test" : "main",
                          model->names[class]));
  }
  return checkout;
}

static void write_class(Checkout *checkout, uint32_t class) {
  Arena *arena = arena_new();
  Bytes bytecode = bytecode_of(checkout->model, class, arena);
  checkout->digests[class] = digest_of(bytecode);
  checkout_write_file(checkout->source_files.items[class], java_of(checkout->model, class, arena));
  checkout_write_file(checkout->class_files.items[class], bytecode);
  arena_free(arena);
}

void checkout_write(Checkout *checkout) {
  Arena *arena = checkout->model->arena;
  checkout_write_file(path_join(arena, checkout->root, "pom.xml"), bytes_of_text(POM));
  checkout_write_file(path_join(arena, checkout->root, ".winnow.yml"),
                      bytes_of_text(CONFIGURATION));
  for (uint32_t class = 0; class < checkout->model->class_count; class ++)
    write_class(checkout, class);
}

TextList checkout_copy_classes(const Checkout *checkout, const char *folder) {
  Model *model = checkout->model;
  TextList paths = {0};
  for (uint32_t class = 0; class < model->class_count; class ++) {
    Arena *scratch = arena_new();
    LIST_PUSH(model->arena, &paths,
              text_format(model->arena, "%s/%s.class", folder, model->names[class]));
    checkout_write_file(paths.items[class], bytecode_of(model, class, scratch));
    arena_free(scratch);
  }
  return paths;
}

Edit edit_at_random(Model *model, uint64_t *random) {
  for (;;) {
    uint32_t method = model_random(random, model->main_count * SLOTS);
    Branch *branch = &model->methods[method].branches[model_random(random, BRANCH_COUNT)];
    if (branch->tests.count)
      return (Edit){method, branch};
  }
}

Edit edit_of_hottest(Model *model) {
  Edit hottest = {0, &model->methods[0].branches[BRANCH_COMMON]};
  for (uint32_t method = 0; method < model->main_count * SLOTS; method++) {
    Branch *branch = &model->methods[method].branches[BRANCH_COMMON];
    if (branch->tests.count > hottest.branch->tests.count)
      hottest = (Edit){method, branch};
  }
  return hottest;
}

void checkout_edit(Checkout *checkout, Edit edit, int amount) {
  edit.branch->constant = (uint16_t)(edit.branch->constant + amount);
  write_class(checkout, edit.method / SLOTS);
}
