#include "select/verify/verify.h"

#include "base/file.h"
#include "base/text.h"
#include "support/javac.h"

#define MAIN "src/main/java/shop/"
#define CLASSES "target/classes/"

// The verdict, and a line for each change or refactoring that is not proved and each file; or the
// error.
static const char *verify_ignoring(Scratch *scratch, const char *before, const char *after,
                                   char *ignored) {
  Winnow__Caller caller = WINNOW__CALLER__INIT;
  Winnow__VerifyRequest request = WINNOW__VERIFY_REQUEST__INIT;
  Winnow__Verification answer = WINNOW__VERIFICATION__INIT;
  caller.folder = (char *)scratch->folder;
  request.caller = &caller;
  request.before = (char *)before;
  request.after = (char *)after;
  request.ignored = &ignored;
  request.n_ignored = ignored != NULL;
  Error err;
  if (!verify_versions(&request, scratch->arena, &answer, &err))
    return text_format(scratch->arena, "error: %s", err.message);
  Buffer out = {.arena = scratch->arena};
  buffer_format(&out, "%s\n", answer.proved ? "proved" : "not proved");
  for (size_t i = 0; i < answer.n_not_proved; i++) {
    const Winnow__Change *change = answer.changes->changes[answer.not_proved[i]];
    buffer_format(&out, "%s %s: %s\n", change->kind, change->subject, change->cause);
  }
  for (size_t i = 0; i < answer.changes->n_refactorings; i++)
    if (text_equal(answer.changes->refactorings[i]->tag, "unproved"))
      buffer_format(&out, "%s is unproved\n", answer.changes->refactorings[i]->type);
  for (size_t i = 0; i < answer.n_files; i++)
    buffer_format(&out, "%s %s: %s\n", answer.files[i]->path, answer.files[i]->state,
                  answer.files[i]->cause);
  return buffer_text(&out);
}

static const char *verify(Scratch *scratch) {
  return verify_ignoring(scratch, "old", "new", NULL);
}

// Writes a class in each version: in the new one with `before` replaced by `after`, in its name
// too.
static void write_class(Scratch *scratch, const char *name, const char *text, const char *before,
                        const char *after) {
  Arena *arena = scratch->arena;
  text = text_format(arena, "package shop;\n%s", text);
  scratch_write(scratch, text_format(arena, "old/" MAIN "%s.java", name), text);
  scratch_write(scratch,
                text_format(arena, "new/" MAIN "%s.java", text_replace(arena, name, before, after)),
                text_replace(arena, text, before, after));
}

static void build_both(Scratch *scratch) {
  scratch_run(scratch, "find . -name '*.java' | xargs touch -d 2001-01-01");
  scratch_javac(scratch, "old/src", "old/" CLASSES, "");
  scratch_javac(scratch, "new/src", "new/" CLASSES, "");
}

static void write_both(Scratch *scratch, const char *path, const char *old, const char *new) {
  scratch_write(scratch, path_join(scratch->arena, "old", path), old);
  scratch_write(scratch, path_join(scratch->arena, "new", path), new);
}

// Expects `expected` while the file differs so, and then removes it.
static void check_file(Scratch *scratch, const char *path, const char *old, const char *new,
                       const char *expected) {
  write_both(scratch, path, old, new);
  assert_string_equal(verify(scratch), expected);
  scratch_run(scratch, "rm 'old/%s' 'new/%s'", path, path);
}

static void check_other_files(Scratch *scratch) {
  check_file(scratch, "README.md", "a", "b", "proved\nREADME.md changed: it is documentation\n");
  check_file(scratch, "target/maven-status/inputs.lst", "a", "b", "proved\n");
  check_file(scratch, CLASSES "help.md", "a", "b",
             "not proved\n" CLASSES "help.md changed: it is a resource\n");
  check_file(scratch, "pom.xml", "a", "b",
             "not proved\npom.xml changed: the build may now use other libraries or settings\n");
  check_file(scratch, "build/deploy.sh", "a", "b",
             "not proved\nbuild/deploy.sh changed: the program or its build may read it\n");
  write_both(scratch, "src/main/resources/rates.csv", "a", "b");
  write_both(scratch, CLASSES "rates.csv", "a", "b");
  assert_string_equal(verify(scratch),
                      "not proved\nsrc/main/resources/rates.csv changed: it is a resource\n");
  assert_contains(verify_ignoring(scratch, "old", "new", "src/main/resources"), "not proved\n");
  assert_true(text_starts_with(verify_ignoring(scratch, "old", "new", "**/*.csv"), "proved\n"));
  scratch_run(scratch, "find . -name rates.csv -delete");
}

static void check_old_names(Scratch *scratch) {
  const char *beans = "<bean class=\"shop.Cart\"/>", *other = "shop.CartList, my.shop.Cart";
  check_file(scratch, CLASSES "beans.xml", beans, beans,
             "not proved\n" CLASSES
             "beans.xml unchanged: it still names shop.Cart, which is gone\n");
  check_file(scratch, CLASSES "META-INF/services/shop.Cart", "", "",
             "not proved\n" CLASSES
             "META-INF/services/shop.Cart unchanged: it still names shop.Cart, which is gone\n");
  check_file(scratch, CLASSES "other.txt", other, other, "proved\n");
}

static void check_unbuilt_sources(Scratch *scratch) {
  check_file(scratch, "src/test/java/T.java", "class T { int a = 1; }", "class T { int a = 2; }",
             "not proved\nsrc/test/java/T.java changed: the build did not compile it\n");
  check_file(scratch, "src/test/java/T.java", "class T { void a() { System.gc(); } }",
             "class T { void b() { System.gc(); } }",
             "not proved\nRename Method is unproved\n"
             "src/test/java/T.java changed: the build did not compile it\n");
  check_file(scratch, "src/test/java/T.java", "class T {}", "/** New. */ class T {\n}", "proved\n");
  scratch_run(scratch, "cp old/" CLASSES "shop/Cart.class new/" CLASSES "shop");
  assert_contains(verify(scratch), "Cart.java deleted: its class was left behind");
  scratch_run(scratch, "rm new/" CLASSES "shop/Cart.class; touch -d 2000-01-01 new/" CLASSES "*/*");
  assert_contains(verify(scratch), "error: the classes in 'new' are older than");
  scratch_run(scratch, "rm -r new/target");
  assert_contains(verify(scratch), "error: 'new' has no class files");
}

static void pack(Scratch *scratch, const char *side, const char *stamp) {
  Arena *arena = scratch->arena;
  scratch_write(scratch, text_format(arena, "%s/" CLASSES "META-INF/MANIFEST.MF", side),
                text_format(arena, "Manifest-Version: 1.0\r\nBuilt-By: %s\r\n\r\n", stamp));
  scratch_write(scratch, text_format(arena, "%s/" CLASSES "META-INF/maven/a/pom.properties", side),
                text_format(arena, "#%s\nversion=1\n", stamp));
  scratch_run(scratch, "jar -J-XX:TieredStopAtLevel=1 cfM %s.jar -C %s/" CLASSES " .", side, side);
}

static void check_jars(Scratch *scratch) {
  write_both(scratch, CLASSES "rates.csv", "a", "b");
  pack(scratch, "old", "ann");
  pack(scratch, "new", "bob");
  assert_string_equal(verify_ignoring(scratch, "old.jar", "new.jar", NULL),
                      "not proved\nrates.csv changed: it is a resource\n");
  scratch_run(scratch, "mkdir a b; cp old.jar a/lib.jar; cp new.jar b/lib.jar;"
                       "find . -name rates.csv -delete");
  assert_string_equal(verify_ignoring(scratch, "a", "b", NULL),
                      "not proved\nlib.jar!/rates.csv changed: it is a resource\n");
}

// One test, since each javac is dear.
static void a_proved_rename_passes_only_with_nothing_else(void **state) {
  Scratch *scratch = *state;
  write_class(scratch, "Cart", "class Cart { int count; int total() { return count * 3; } }",
              "Cart", "Basket");
  write_class(scratch, "Till", "class Till { int pay(Cart c) { return c.total(); } }", "Cart",
              "Basket");
  build_both(scratch);
  assert_string_equal(verify(scratch), "proved\n");
  assert_string_equal(verify_ignoring(scratch, "old/" CLASSES, "new/" CLASSES, NULL), "proved\n");
  check_other_files(scratch);
  check_old_names(scratch);
  check_jars(scratch);
  check_unbuilt_sources(scratch);
}

static void what_is_found_by_name_does_not_pass(void **state) {
  Scratch *scratch = *state;
  write_class(
      scratch, "Bean",
      "import java.lang.annotation.*;\n"
      "@Retention(RetentionPolicy.RUNTIME) @interface Bean { String value() default \"\"; }",
      "none", "");
  write_class(scratch, "Setup", "class Setup { @Bean static int clock() { return 5; } }",
              "class Setup {", "class Setup {} class Parts {");
  write_class(scratch, "Saved",
              "class Saved implements java.io.Serializable {\n"
              "  static final long serialVersionUID = 1; int age; int get() { return age; } }",
              "age;", "years;");
  write_class(scratch, "Tool", "class Tool { static void main(String[] a) { System.gc(); } }",
              "main", "start");
  write_class(scratch, "Plug", "class Plug { int on() { return 77; } }", "Plug", "Socket");
  write_class(scratch, "User", "@Bean(\"shop.Plug\") class User {}", "none", "");
  write_class(scratch, "Sum", "class Sum { int of(int a) { return a + 1; } }", "+", "-");
  build_both(scratch);
  const char *answer = verify_ignoring(scratch, "old", "new", "**/Sum.*");
  assert_contains(answer, "DM shop.Setup.clock(): it has @Bean, and a framework may not find it");
  assert_contains(answer, "DF shop.Saved.age: it is part of the serialised form of its class");
  assert_contains(answer, "DM shop.Tool.main(String[]): the launcher finds it by name");
  assert_contains(answer, "User.java unchanged: a string in it still names shop.Plug");
  assert_contains(answer, "CM shop.Sum.of(int): Sum.java:2 old returns");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(a_proved_rename_passes_only_with_nothing_else),
      SCRATCH_TEST(what_is_found_by_name_does_not_pass),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
