#include "select/compare/compare.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/text.h"
#include "select/compare/comparison.h"
#include "support/javac.h"

#define COMMIT "git add -A; git -c user.name=T -c user.email=t@example.org commit -qm change"
#define CART "src/main/java/shop/Cart.java"
#define CART_CHANGED "CM shop.Cart.total() " CART ":3\n"

static void write_cart(Scratch *scratch, const char *folder, int total) {
  scratch_write(scratch, path_join(scratch->arena, folder, CART),
                text_format(scratch->arena,
                            "package shop;\nclass Cart {\n  int total() { return %d; }\n}\n",
                            total));
}

static bool compare_in(Scratch *scratch, const char *folder, const char *before, const char *after,
                       Winnow__ChangeList **out, Error *err) {
  Winnow__Caller caller = WINNOW__CALLER__INIT;
  Winnow__ChangesRequest request = WINNOW__CHANGES_REQUEST__INIT;
  caller.folder = path_join(scratch->arena, scratch->folder, folder);
  request.caller = &caller;
  request.before = text_copy(scratch->arena, before);
  request.after = text_copy(scratch->arena, after);
  FileCache *files = file_cache_new();
  bool ok = compare_versions(files, &request, scratch->arena, out, err);
  file_cache_free(files);
  return ok;
}

// A line for each change, after `classes` if those were compared; or the error.
static const char *changes_in(Scratch *scratch, const char *folder, const char *before,
                              const char *after) {
  Winnow__ChangeList *list;
  Error err;
  if (!compare_in(scratch, folder, before, after, &list, &err))
    return text_format(scratch->arena, "error: %s", err.message);
  Buffer out = {.arena = scratch->arena};
  buffer_format(&out, "%s", list->from_classes ? "classes\n" : "");
  for (size_t i = 0; i < list->n_changes; i++) {
    const Winnow__Change *change = list->changes[i];
    buffer_format(&out, "%s %s %s:%u\n", change->kind, change->subject, change->file, change->line);
  }
  return buffer_text(&out);
}

static const char *changes(Scratch *scratch, const char *before, const char *after) {
  return changes_in(scratch, ".", before, after);
}

static void commit_two_carts(Scratch *scratch) {
  write_cart(scratch, ".", 1);
  scratch_run(scratch, "git init -q; " COMMIT "; git tag first");
  write_cart(scratch, ".", 2);
  scratch_run(scratch, COMMIT);
}

static void revisions_are_read_without_a_checkout(void **state) {
  Scratch *scratch = *state;
  commit_two_carts(scratch);
  scratch_run(scratch, "git clone -q --bare . bare.git; git checkout -qb side first; touch note;"
                       "git add note; git -c user.name=T -c user.email=t@example.org commit -qm x;"
                       "git checkout -q -; rm -r src");
  assert_string_equal(changes(scratch, "HEAD~1", "HEAD"), CART_CHANGED);
  assert_string_equal(changes(scratch, "first..HEAD", ""), CART_CHANGED);
  assert_string_equal(changes(scratch, "first..", ""), CART_CHANGED);
  assert_string_equal(changes(scratch, "HEAD..side", ""), CART_CHANGED);
  assert_string_equal(changes(scratch, "HEAD...side", ""), "");
  assert_string_equal(changes_in(scratch, "bare.git", "first", "HEAD"), CART_CHANGED);
}

static void the_working_tree_is_what_git_sees(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, ".gitignore", "out/\n");
  scratch_write(scratch, "out/Kept.java", "class Kept {}");
  commit_two_carts(scratch);
  scratch_run(scratch, "git add -f out; " COMMIT "; git init -q nested; sed -i 's/$/\\r/' " CART);
  scratch_write(scratch, "out/Ignored.java", "class Ignored {}");
  scratch_write(scratch, "nested/Other.java", "class Other {}");
  scratch_write(scratch, "target/generated-sources/Made.java", "class Made {}");
  assert_string_equal(changes(scratch, "", ""), "");
  write_cart(scratch, ".", 3);
  scratch_write(scratch, "lib/build/New.java", "package lib.build; interface New {}");
  assert_string_equal(changes_in(scratch, "src/main", "", ""),
                      "AC lib.build.New lib/build/New.java:1\n" CART_CHANGED);
  assert_string_equal(changes(scratch, "HEAD", "src/main"),
                      "CM shop.Cart.total() java/shop/Cart.java:3\n");
}

static void ignored_folders_can_be_named(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, ".gitignore", "tmp/\nSkipped.java\n");
  scratch_run(scratch, "git init -q");
  write_cart(scratch, "tmp/old", 1);
  write_cart(scratch, "new", 2);
  scratch_write(scratch, "new/Skipped.java", "class Skipped {}");
  assert_string_equal(changes_in(scratch, "new", "../tmp/old", "."), CART_CHANGED);
}

static void changes_depend_on_each_other(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "old/A.java", "class A { void f() {} }");
  scratch_write(scratch, "new/A.java", "class A { void f() { g(); }\n void g() {} }");
  Winnow__ChangeList *list;
  Error err;
  assert_true(compare_in(scratch, ".", "old/A.java", "new/A.java", &list, &err));
  assert_int_equal(list->n_changes, 2);
  assert_string_equal(list->changes[0]->verdict, "unproved");
  assert_int_equal(list->changes[0]->n_depends_on, 1);
  assert_string_equal(list->changes[list->changes[0]->depends_on[0]]->subject, "A.g()");
}

static void the_jdk_resolves_names_and_lookups(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "old/A.java", "import java.util.*; class A { List<String> all; }");
  scratch_write(scratch, "new/A.java",
                "class A { java.util.List<java.lang.String> all;\n public int hashCode() {} }");
  assert_string_equal(changes(scratch, "old", "new"),
                      "AM A.hashCode() A.java:2\nLCm A.hashCode() A.java:2\n");
}

static void a_second_module_hides_no_source(void **state) {
  Scratch *scratch = *state;
  write_cart(scratch, "old/a", 1);
  write_cart(scratch, "old/b", 2);
  write_cart(scratch, "new/a", 1);
  write_cart(scratch, "new/b", 3);
  const char *in_b = "CM shop.Cart.total() b/" CART ":3\n";
  assert_string_equal(changes(scratch, "old", "new"), in_b);
  write_cart(scratch, "new/a", 4);
  assert_string_equal(changes(scratch, "old", "new"),
                      text_format(scratch->arena, "CM shop.Cart.total() a/" CART ":3\n%s", in_b));
}

static void only_changed_sources_must_parse(void **state) {
  Scratch *scratch = *state;
  write_cart(scratch, "old", 1);
  write_cart(scratch, "new", 2);
  scratch_write(scratch, "old/Broken.java", "package shop; class Broken extends Cart { (");
  scratch_run(scratch, "cp old/Broken.java new");
  assert_string_equal(changes(scratch, "old", "new"), CART_CHANGED);
  scratch_write(scratch, "new/Broken.java", "\nclass Broken {");
  assert_contains(changes(scratch, "old", "new"), "error: Broken.java:1: syntax error: '('");
}

static void data_need_not_parse(void **state) {
  static const struct {
    const char *path;
    bool is_data;
  } places[] = {{"src/test/resources/shop/Odd.java", true},
                {"src/test/resources-noncompilable/Odd.java", true},
                {"core/testData/parser/Odd.java", true},
                {"src/test/resources/sample/src/main/java/Odd.java", true},
                {"src/main/java/shop/resources/Odd.java", false},
                {"resources/src/main/java/Odd.java", false},
                {"src/shop/fixtures/Odd.java", false}};
  Scratch *scratch = *state;
  write_cart(scratch, "old", 1);
  write_cart(scratch, "new", 2);
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    const char *path = places[i].path;
    scratch_write(scratch, path_join(scratch->arena, "old", path),
                  "package shop.fixtures; class Odd {}");
    scratch_write(scratch, path_join(scratch->arena, "new", path),
                  "package shop.fixtures; class Odd { ( }");
    Winnow__ChangeList *list;
    Error err;
    assert_int_equal(compare_in(scratch, ".", "old", "new", &list, &err), places[i].is_data);
    assert_int_equal(list->n_passed_over, places[i].is_data);
    assert_string_equal(places[i].is_data ? list->passed_over[0] : err.message,
                        text_format(scratch->arena,
                                    "%s:1: syntax error: '(' is not closed (in the new version)",
                                    path));
    assert_int_equal(list->n_changes, places[i].is_data);
    assert_int_equal(list->n_refactorings, 0);
    scratch_run(scratch, "rm old/%s new/%s", path, path);
  }
}

// Builds old/ and new/, with sources that are older than their classes.
static void build_two_carts(Scratch *scratch) {
  write_cart(scratch, "old", 1);
  write_cart(scratch, "new", 2);
  scratch_run(scratch, "for v in old new; do javac -g -d $v/target/classes $v/" CART
                       "; touch -d 2001-01-01 $v/" CART "; done");
}

static void classes_are_compared_while_they_tell_all(void **state) {
  Scratch *scratch = *state;
  build_two_carts(scratch);
  assert_string_equal(changes(scratch, "old", "new"), "classes\n" CART_CHANGED);
  assert_string_equal(changes(scratch, "old/target/classes", "new/target/classes"),
                      "classes\nCM shop.Cart.total() shop/Cart.java:3\n");

  scratch_write(scratch, "new/Unbuilt.java", "interface Unbuilt {}");
  assert_string_equal(changes(scratch, "old", "new"), "AC Unbuilt Unbuilt.java:1\n" CART_CHANGED);
  scratch_run(scratch, "cp new/Unbuilt.java old");
  assert_string_equal(changes(scratch, "old", "new"), "classes\n" CART_CHANGED);

  scratch_run(scratch, "touch -d 2000-01-01 new/target/classes/shop/Cart.class");
  assert_string_equal(changes(scratch, "old", "new"), CART_CHANGED);
  assert_contains(changes(scratch, "old/target", "new"), "'new' are older than '" CART "'");
  scratch_run(scratch, "rm -r new/target");
  assert_string_equal(changes(scratch, "old", "new"), CART_CHANGED);
  assert_contains(changes(scratch, "old/target", "new"), "'new', which has only sources");
}

static void sources_give_the_lines_that_classes_lack(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "old/A.java", "class A {\n int gone;\n}");
  scratch_write(scratch, "new/A.java", "class A {\n\n int added;\n}\ninterface B {}");
  scratch_run(scratch, "for v in old new; do javac -d $v/out $v/A.java; done");
  assert_string_equal(changes(scratch, "old", "new"),
                      "classes\nDF A.gone A.java:2\nAF A.added A.java:3\nAC B A.java:5\n");
}

static void jars_and_twins_hide_nothing(void **state) {
  Scratch *scratch = *state;
  build_two_carts(scratch);
  scratch_run(scratch,
              "jar cf old.jar -C old/target/classes .; mkdir -p twin/META-INF/versions;"
              "cp -r old/target/classes/shop twin;"
              "cp -r new/target/classes twin/META-INF/versions/11; jar cf twin.jar -C twin .;"
              "cp old.jar new/target; mkdir -p one/a one/b two/a two/b;"
              "cp old.jar one/a; cp old.jar one/b; cp old.jar two/a;"
              "cp -r new/target/classes two/b");
  assert_string_equal(changes(scratch, "old.jar", "old"), "classes\n");
  assert_string_equal(changes(scratch, "old.jar", "new"), "classes\n" CART_CHANGED);
  assert_string_equal(changes(scratch, "old.jar", "twin.jar"),
                      "classes\nCM shop.Cart.total() META-INF/versions/11/shop/Cart.class:3\n");
  assert_string_equal(changes(scratch, "one", "two"),
                      "classes\nCM shop.Cart.total() shop/Cart.java:3\n");

  scratch_run(scratch, "head -c 100 old.jar > broken.jar; cp broken.jar one; cp broken.jar two;"
                       "truncate -s 90 new/target/classes/shop/Cart.class");
  assert_contains(changes(scratch, "one", "two"), "classes\nCM");
  assert_contains(changes(scratch, "old.jar", "broken.jar"), "error: cannot open");
  assert_contains(changes(scratch, "old.jar", "one"), "one/broken.jar");
  assert_contains(changes(scratch, "old", "new"),
                  "error: cannot read 'target/classes/shop/Cart.class' in 'new': ");
}

// The type, tag and place of each refactoring, and the changes that it covers.
static const char *refactorings(Scratch *scratch) {
  Winnow__ChangeList *list;
  Error err;
  assert_true(compare_in(scratch, ".", "old", "new", &list, &err));
  Buffer out = {.arena = scratch->arena};
  for (size_t i = 0; i < list->n_refactorings; i++) {
    const Winnow__Refactoring *refactoring = list->refactorings[i];
    buffer_format(&out, "%s, %s", refactoring->type, refactoring->tag);
    if (*refactoring->file)
      buffer_format(&out, " at %s:%u", refactoring->file, refactoring->line);
    for (size_t j = 0; j < refactoring->n_changes; j++) {
      const Winnow__Change *change = list->changes[refactoring->changes[j]];
      buffer_format(&out, "; %s %s", change->kind, change->subject);
    }
    buffer_format(&out, "\n");
  }
  buffer_format(&out, "%s", list->why_sources);
  return buffer_text(&out);
}

static void refactorings_cover_their_changes_and_followers(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "old/A.java",
                "class A {\n"
                "  Runnable job(int n) { return () -> System.out.println(n); }\n"
                "  int twice(int n) { System.gc(); System.out.flush(); System.err.flush();\n"
                "    return n * 2; }\n"
                "}\n"
                "class B { Object use(A a) { return a.job(1); }\n"
                "  int other() { return 1; } }");
  scratch_write(scratch, "new/A.java",
                "class A {\n"
                "  Runnable task(int n) { return () -> System.out.println(n); }\n"
                "  int doubled(int n) { System.gc(); System.out.flush(); System.err.flush();\n"
                "\n"
                "    return n * 3; }\n"
                "}\n"
                "class B { Object use(A a) { return a.task(1); }\n"
                "  int other() { return 2; }\n"
                "  Object fresh(A a) { return a.task(2); } }");
  assert_string_equal(refactorings(scratch),
                      "Rename Method, unproved; DM A.job(int); AM A.task(int); CM B.use(A)\n"
                      "Rename Method, unproved; AM A.doubled(int); DM A.twice(int)\n"
                      "'old' is not built");
  scratch_run(scratch, "touch -d 2001-01-01 */A.java");
  scratch_javac(scratch, "old", "old/out", "");
  assert_contains(refactorings(scratch), "'new' is not built");
  scratch_javac(scratch, "new", "new/out", "");
  const char *tagged = refactorings(scratch);
  assert_contains(
      tagged,
      "Rename Method, pure; DM A.job(int); CD A.lambda$task$0(int); AM A.task(int); CM B.use(A)\n");
  assert_contains(tagged, "Rename Method, mixed at A.java:5; AM A.doubled(int); DM A.twice(int)\n");
}

static void errors_name_the_side(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "empty/README", "");
  assert_contains(changes(scratch, "", ""), "is not in a git repository");
  commit_two_carts(scratch);
  assert_contains(changes(scratch, "nowhere", ""), "error: unknown revision 'nowhere'");
  assert_contains(changes(scratch, "HEAD..nowhere", ""), "error: unknown revision 'nowhere'");
  assert_contains(changes(scratch, "HEAD", "../gone"), "'../gone': No such file");
  assert_contains(changes(scratch, "src", "empty"), "'empty' has no Java sources or class files");
  assert_contains(changes(scratch, "first..HEAD", "src"), "names both sides");
  assert_contains(changes(scratch, "HEAD:empty/README", ""), "cannot use 'HEAD:empty/README'");
}

static void a_blob_is_refused_by_its_size(void **state) {
  Scratch *scratch = *state;
  commit_two_carts(scratch);
  scratch_run(scratch, "truncate -s 33M Big.java; " COMMIT "; rm Big.java");
  assert_contains(changes(scratch, "HEAD", ""), "'Big.java' in 'HEAD': larger than 32 MiB");
}

// Tags a tree of `levels` levels, in each of which every one of `names` is the next.
static void tag_nest(Scratch *scratch, const char *names, int levels) {
  scratch_run(
      scratch,
      "tree=$(git rev-parse HEAD:src/main/java/shop); for i in $(seq %d); do "
      "tree=$(printf \"040000 tree $tree\\t%%s\\n\" %s | git mktree); done; git tag nest $tree",
      levels, names);
}

static void a_revision_may_be_only_so_deep(void **state) {
  Scratch *scratch = *state;
  commit_two_carts(scratch);
  tag_nest(scratch, "a", FOLDER_DEPTH_LIMIT + 1);
  assert_contains(changes(scratch, "nest", "HEAD"),
                  "'nest': folders are nested more than 256 deep");
}

static void a_revision_may_have_only_so_many_entries(void **state) {
  Scratch *scratch = *state;
  commit_two_carts(scratch);
  scratch_run(scratch, "cd src/main/java/shop; rm Cart.java; touch $(seq 200); " COMMIT);
  tag_nest(scratch, "$(seq 10)", 9);
  assert_contains(changes(scratch, "nest", "first"), "'nest': it has more than 5000000 files");
}

static void a_hierarchy_may_be_only_so_deep(void **state) {
  Scratch *scratch = *state;
  Buffer chain = {.arena = scratch->arena};
  for (int i = 0; i <= HIERARCHY_LIMIT + 1; i++)
    buffer_format(&chain, "class C%d extends C%d {}\n", i, i + 1);
  write_cart(scratch, "old", 1);
  scratch_write(scratch, "new/Chain.java", buffer_text(&chain));
  assert_contains(changes(scratch, "old", "new"), "C0 has more than 1000 levels of supertypes");
}

static bool has_gone(void *context) {
  (void)context;
  return true;
}

static void a_cancelled_comparison_gives_no_answer(void **state) {
  Scratch *scratch = *state;
  write_cart(scratch, "old", 1);
  write_cart(scratch, "new", 2);
  cancel_watch(has_gone, NULL);
  const char *answer = changes(scratch, "old", "new");
  cancel_watch(NULL, NULL);
  assert_contains(answer, "error: given up");
  assert_string_equal(changes(scratch, "old", "new"), CART_CHANGED);
}

// Its detector and its parsers have threads of their own.
static void a_comparison_can_be_cancelled_once_it_is_open(void **state) {
  Scratch *scratch = *state;
  write_cart(scratch, "old", 1);
  write_cart(scratch, "new", 2);
  Winnow__Caller caller = WINNOW__CALLER__INIT;
  Winnow__ChangesRequest request = WINNOW__CHANGES_REQUEST__INIT;
  caller.folder = (char *)scratch->folder;
  request.caller = &caller;
  request.before = "old";
  request.after = "new";
  Error err;
  Comparison *comparison = comparison_new(scratch->arena, scratch->arena, &err);
  assert_true(comparison_open(comparison, &request));
  cancel_watch(has_gone, NULL);
  bool ok = comparison_run(comparison, ORIGIN_SOURCE);
  cancel_watch(NULL, NULL);
  assert_false(ok);
  assert_contains(err.message, "given up");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(revisions_are_read_without_a_checkout),
      SCRATCH_TEST(the_working_tree_is_what_git_sees),
      SCRATCH_TEST(ignored_folders_can_be_named),
      SCRATCH_TEST(changes_depend_on_each_other),
      SCRATCH_TEST(the_jdk_resolves_names_and_lookups),
      SCRATCH_TEST(a_second_module_hides_no_source),
      SCRATCH_TEST(only_changed_sources_must_parse),
      SCRATCH_TEST(data_need_not_parse),
      SCRATCH_TEST(classes_are_compared_while_they_tell_all),
      SCRATCH_TEST(sources_give_the_lines_that_classes_lack),
      SCRATCH_TEST(jars_and_twins_hide_nothing),
      SCRATCH_TEST(refactorings_cover_their_changes_and_followers),
      SCRATCH_TEST(errors_name_the_side),
      SCRATCH_TEST(a_blob_is_refused_by_its_size),
      SCRATCH_TEST(a_revision_may_be_only_so_deep),
      SCRATCH_TEST(a_revision_may_have_only_so_many_entries),
      SCRATCH_TEST(a_hierarchy_may_be_only_so_deep),
      SCRATCH_TEST(a_cancelled_comparison_gives_no_answer),
      SCRATCH_TEST(a_comparison_can_be_cancelled_once_it_is_open),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
