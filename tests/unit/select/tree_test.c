#include "select/suite/tree.h"

#include <unistd.h>

#include "base/file.h"
#include "support/scratch.h"

enum { SETTLED_MICROS = 80 * 1000 };

// Each is made to a tree whose stamps are remembered, and leaves all modification times as they
// were.
static const char *const EDITS[] = {
    "printf 2 > a/1.class",
    "printf 3 > new && mv new a/1.class",
    "mv a/1.class new && mv a/2.class a/1.class && mv new a/2.class",
    "printf 4 > a/b/New.class",
    "rm a/2.class",
    "mkdir a/empty",
    "printf 5 > a/empty/Late.class",
    "mv a/b ../b && cp -a ../b a/b && printf 6 > a/b/New.class",
    "rm a/3.class && mkdir a/3.class && printf 7 > a/3.class/In.class",
    "ln -s ../../outside/Linked.class a/Linked.class && ln -s ../../outside/more a/more",
    "mkdir ../outside && printf 8 > ../outside/Linked.class",
    "printf 9 > ../outside/Linked.class",
    "ln -s ../classes ../outside/more",
    "rm ../outside/more && mkdir ../outside/more && printf 0 > ../outside/more/Far.class",
    "rm -r a/b",
};

static void assert_as_on_disk(Scratch *scratch, FileCache *files, const char *root) {
  Arena *arena = scratch->arena;
  const char *const suffixes[] = {".class", NULL};
  TextList expected = {0}, listed = {0};
  Tree tree;
  Error err;
  assert_true(folder_find(root, ".class", arena, &expected, &err));
  assert_true(tree_scan(files, root, suffixes, arena, &tree, &err));
  assert_true(tree_list(files, root, suffixes, arena, &listed, &err));
  assert_int_equal(tree.paths.count, expected.count);
  assert_int_equal(listed.count, expected.count);
  for (size_t i = 0; i < expected.count; i++) {
    Bytes content;
    assert_string_equal(tree.paths.items[i], expected.items[i]);
    assert_string_equal(listed.items[i], expected.items[i]);
    assert_true(file_read(path_join(arena, root, expected.items[i]), arena, &content, &err));
    assert_true(tree.is_read[i] && digest_equal(tree.states[i].digest, digest_of(content)));
  }
}

// A stray name makes the next scan list and remember the whole tree.
static void play(Scratch *scratch, bool lets_settle) {
  FileCache *files = file_cache_new();
  const char *root = path_join(scratch->arena, scratch->folder, "classes");
  scratch_run(scratch,
              "mkdir -p classes/a/b; cd classes; for n in 1 2 3; do printf $((n * 4 %% 7)) "
              "> a/$n.class; done; printf 1 > a/b/B.class; : > a/Empty.class");
  for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
    scratch_run(scratch, ": > classes/stray%zu; find . -exec touch -h -d @1700000000 {} +", i);
    if (lets_settle)
      usleep(SETTLED_MICROS);
    assert_as_on_disk(scratch, files, root);
    scratch_run(
        scratch,
        "cd classes && %s && find .. -newermt @1700000001 -exec touch -h -d @1700000000 {} +",
        EDITS[i]);
    assert_as_on_disk(scratch, files, root);
  }
  file_cache_free(files);
}

static void sees_every_edit_to_a_settled_tree(void **state) {
  play(*state, true);
}

static void sees_every_edit_that_follows_at_once(void **state) {
  play(*state, false);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(sees_every_edit_to_a_settled_tree),
      SCRATCH_TEST(sees_every_edit_that_follows_at_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
