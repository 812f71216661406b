#include <sanitizer/lsan_interface.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "select/suite/project.h"
#include "support/scratch.h"

// libgit2 1.5 leaks PCRE2's match data when it opens a repository that has extensions.
const char *__lsan_default_suppressions(void) { // NOLINT(*-reserved-identifier,cert-dcl*)
  return "leak:libpcre2-8";
}

static Project open_project(Scratch *scratch, const char *name) {
  Store *store;
  Project project = {0};
  Error err;
  assert_true(store_open(path_join(scratch->arena, scratch->folder, "store"), &store, &err));
  bool ok = project_open(store, path_join(scratch->arena, scratch->folder, name), scratch->arena,
                         &project, &err);
  store_close(store);
  if (!ok)
    fail_msg("%s", err.message);
  return project;
}

static bool is_project(Scratch *scratch, const char *name, Project project) {
  return digest_equal(open_project(scratch, name).id, project.id);
}

static void assert_root(Scratch *scratch, const char *folder, const char *root) {
  assert_string_equal(open_project(scratch, folder).root,
                      path_real(scratch->arena, path_join(scratch->arena, scratch->folder, root)));
}

static void commit(Scratch *scratch, const char *name, int count) {
  static int serial;
  scratch_run(scratch,
              "git init -q %s; for i in $(seq %d); do git -C %s -c user.name=A "
              "-c user.email=a@example.com commit -q --allow-empty -m %d.$i; done",
              name, count, name, serial++);
}

static void clones_and_work_trees_are_one_project(void **state) {
  Scratch *scratch = *state;
  commit(scratch, "shop", 2);
  Project shop = open_project(scratch, "shop");
  commit(scratch, "shop", 40);
  scratch_run(scratch, "git clone -q --depth 1 file://$PWD/shop shallow; git clone -q shop clone;"
                       "git -C shop worktree add -q ../tree; mkdir tree/core");
  assert_true(is_project(scratch, "shallow", shop));
  assert_true(is_project(scratch, "clone", shop));
  assert_true(is_project(scratch, "tree/core", shop));
  assert_root(scratch, "tree/core", "tree");
}

static void shallow_clones_meet_by_their_remote_or_a_commit(void **state) {
  Scratch *scratch = *state;
  const char *urls[] = {"git@example.com:Acme/shop.git", "https://ci:secret@example.com/acme/shop/",
                        "ssh://git@example.com:2222/acme/shop"};
  for (size_t i = 0; i < COUNT_OF(urls); i++) {
    commit(scratch, "source", 3);
    scratch_run(
        scratch,
        "git clone -q --depth 1 file://$PWD/source %zu; git -C %zu remote set-url origin %s", i, i,
        urls[i]);
  }
  Project first = open_project(scratch, "0");
  assert_true(is_project(scratch, "1", first));
  assert_true(is_project(scratch, "2", first));
  assert_true(is_project(scratch, "source", first));
  commit(scratch, "source", 3);
  scratch_run(scratch, "git clone -q --depth 1 file://$PWD/source 4;"
                       "git -C 4 remote set-url origin https://example.com/acme/other");
  assert_false(is_project(scratch, "4", first));
}

static void a_folder_keeps_its_records_at_its_first_commit(void **state) {
  Scratch *scratch = *state;
  scratch_run(scratch, "mkdir -p shop/core till");
  Project shop = open_project(scratch, "shop");
  assert_false(is_project(scratch, "till", shop));
  assert_root(scratch, "shop/core", "shop/core");
  scratch_run(scratch, "git init -q shop");
  assert_true(is_project(scratch, "shop/core", shop));
  commit(scratch, "shop", 1);
  assert_true(is_project(scratch, "shop", shop));
  scratch_run(scratch, "mv shop moved");
  assert_true(is_project(scratch, "moved", shop));
  commit(scratch, "shop", 1);
  assert_false(is_project(scratch, "shop", shop));
}

static void a_submodule_is_a_project_of_its_own(void **state) {
  Scratch *scratch = *state;
  commit(scratch, "shop", 1);
  commit(scratch, "till", 1);
  scratch_run(scratch, "git -C shop -c protocol.file.allow=always submodule -q add ../till");
  assert_true(is_project(scratch, "shop/till", open_project(scratch, "till")));
  assert_false(is_project(scratch, "shop/till", open_project(scratch, "shop")));
  assert_root(scratch, "shop/till", "shop/till");
}

static void unusual_repositories_still_have_their_root(void **state) {
  Scratch *scratch = *state;
  commit(scratch, "shop", 1);
  scratch_run(scratch, "git clone -q shop other; cd other; git sparse-checkout set core;"
                       "git config core.repositoryformatversion 1");
  if (geteuid() == 0)
    scratch_run(scratch, "chown -R 12345 other");
  assert_true(is_project(scratch, "other", open_project(scratch, "shop")));
  scratch_run(scratch, "git init -q --object-format=sha256 new; mkdir new/core");
  assert_root(scratch, "new/core", "new");
}

static void paths_are_relative_even_through_a_link(void **state) {
  Scratch *scratch = *state;
  Arena *arena = scratch->arena;
  scratch_run(scratch, "mkdir shop; ln -s shop alias");
  Project shop = open_project(scratch, "alias");
  const char *outside = path_join(arena, scratch->folder, "shop2/a");
  assert_string_equal(project_relative(&shop, outside, arena), outside);
  assert_string_equal(project_relative(&shop, path_join(arena, shop.root, "a/b"), arena), "a/b");
  assert_string_equal(
      project_relative(&shop, path_join(arena, scratch->folder, "alias/missing/b"), arena),
      "missing/b");
}

static bool same_value(const char *in_shop, const char *in_till) {
  return digest_equal(project_digest_value(&(Project){.root = "/shop"}, bytes_of_text(in_shop)),
                      project_digest_value(&(Project){.root = "/a/till"}, bytes_of_text(in_till)));
}

static void values_are_free_of_the_checkout(void **state) {
  (void)state;
  assert_true(same_value("/shop/a:/shop", "/a/till/a:/a/till"));
  assert_true(same_value("/shop2 /usr/shop", "/shop2 /usr/shop"));
  assert_false(same_value("/shop/a", "/a/till/b"));
  assert_false(same_value("/shop/a", "/a"));
  assert_false(same_value("/shop", ""));
}

int main(void) {
  setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(clones_and_work_trees_are_one_project),
      SCRATCH_TEST(shallow_clones_meet_by_their_remote_or_a_commit),
      SCRATCH_TEST(a_folder_keeps_its_records_at_its_first_commit),
      SCRATCH_TEST(a_submodule_is_a_project_of_its_own),
      SCRATCH_TEST(unusual_repositories_still_have_their_root),
      SCRATCH_TEST(paths_are_relative_even_through_a_link),
      cmocka_unit_test(values_are_free_of_the_checkout),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
