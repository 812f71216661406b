// Verdicts on whole versions. A case expects the changes that are not preserving; its input lists
// proposals, and may end in `=B` to keep the old class B as if it had not been compiled again.
#include <string.h>

#include "base/text.h"
#include "prove/proposals.h"
#include "prove/verdicts.h"

#define HEEDED "@Retention(RetentionPolicy.RUNTIME) @interface Heeded {} "

static const Case CASES[] = {
    {"a renamed family of methods",
     "public class A { public int `f`g`() { return 1; } int h() { return `f`g`(); } } "
     "class B extends A { public int `f`g`() { return 2; } } class C extends B {}",
     "", "A.f>A.g B.f>B.g"},
    {"renamed and changed",
     "class A { int `f() { return 1; }`g() { return 2; }` int h() { return `f`g`(); } }",
     "DM A.f()", "A.f>A.g"},
    {"a renamed field", "class A { int `x`y`; int f() { return `x`y`; } } class B extends A {}", "",
     "A.x>A.y"},
    {"a renamed class with an initialiser",
     "class `B`C` { static Object o = new Object(); int f() { return 1; } } "
     "class A { int f() { return new `B`C`().f(); } }",
     "", "B>C"},
    {"its initialiser changes too",
     "class `B`C` { static int n = `1`2`; } class A { int f() { return `B`C`.n; } }",
     "CSFI B.<clinit>()", "B>C"},
    {"a class that a literal still names",
     "class `B`C` {} class A { Object f() throws Exception { return Class.forName(\"PKG.B\"); } }",
     "DC B", "B>C"},
    {"a field that a literal still names",
     "class A { int `x`y`; Object f() throws Exception { return A.class.getField(\"x\"); } }",
     "DF A.x", "A.x>A.y"},
    {"a literal with no reflection",
     "class A { int `x`y`; String f() { return \"x\".repeat(`x`y`); } }", "", "A.x>A.y"},
    {"an inlined method",
     "public class A { `public int f() { return 1; }`` int h() { return `f()`1`; } }", "", NULL},
    {"an exported method that nothing used", "public class A { `public void f() {}`` }", "DM A.f()",
     NULL},
    {"an inlined constant",
     "public class A { `public static final int N = 3;`` int f() { return `N`3`; } }", "", NULL},
    {"dead code", "public class A { `void f() {} private int x;`` } `class B {}``", "", NULL},
    {"a caller that was not compiled again",
     "class A { `void f() {}`` } class B { void h(A a) { `a.f();`` } }", "DM A.f()", "=B"},
    {"a member closed to such a caller",
     "class A { ``private` int x; } class B { int h(A a) { return `a.x`0`; } }", "CD A.x", "=B"},
    {"a member closed to no one", "class A { ``private` int x; int f() { return x; } }", "", NULL},
    {"a deleted override", "class A { `public int hashCode() { return 1; }`` }", "LCm A.hashCode()",
     NULL},
    {"parameters reordered with their callers",
     "class A { int f(`int a, int b`int b, int a`) { return a - b; } "
     "int h(int x) { return f(`x, 1`1, x`); } }",
     "", NULL},
    {"one caller is left behind",
     "class A { int f(`int a, int b`int b, int a`) { return a - b; } "
     "int h(int x) { return f(`x, 1`1, x`); } int k(int x) { return f(x, 2); } }",
     "CM A.f(int, int)", NULL},
    {"callers outside are left behind",
     "public class A { public int f(`int a, int b`int b, int a`) { return a - b; } "
     "int h(int x) { return f(`x, 1`1, x`); } }",
     "CM A.f(int, int)", NULL},
    {"annotated members come and go", HEEDED "class A { `@Heeded void f() {}`@Heeded int x;` }",
     "AF A.x, DM A.f()", NULL},
    {"an annotated member is renamed", HEEDED "class A { @Heeded void `f`g`() {} }",
     "AM A.g(), DM A.f()", "A.f>A.g"},
    {"a deprecated one", "class A { @Deprecated void `f`g`() {} }", "", "A.f>A.g"},
    {"a moved class inherits what it had",
     "class A { ``public int f() { return 2; }` static int h() { return new `B`C`().f(); } } "
     "class `B`C` extends A { `public int f() { return 1; }`` }",
     "DM B.f()", "B>C"},
    {"an interface's initialiser comes to run",
     "interface A { Object O = new Object(); ``default void f() {}` }", "AM A.f()", NULL},
    {"a field is no longer serialised",
     "class A implements java.io.Serializable { ``transient` int x; }", "CD A.x", NULL},
    {"a serialisation hook is renamed",
     "class A implements java.io.Serializable { Object `readResolve`f`() { return null; } }",
     "DM A.readResolve()", "A.readResolve>A.f"},
    {"a renamed record has another text", "record `A`B`() {}", "DM A.toString()", "A>B"},
    {"a class that reads its own name",
     "class `A`B` { String f() { return getClass().getSimpleName(); } }", "DC A", "A>B"},
    {"a method is final above an old override",
     "class A { ``final` void f() {} } class B extends A { `void f() {}`` }", "CD A.f()", "=B"},
    {"a type is sealed above an old subtype",
     "``sealed` interface A ``permits C` {} final class C implements A {} class B `implements A`` {}",
     "CD A", "=B"},
    {"a serializable lambda was not compiled again",
     "interface A extends java.io.Serializable { void `f`g`(); } class B { Object h() { A a = () -> {}; return a; } }",
     "DM A.f()", "A.f>A.g =B"},
    {"and loses its annotation", HEEDED "class A { `@Heeded void f`void g`() {} }",
     "AM A.g(), DM A.f()", "A.f>A.g"},
    {"pulled up into an abstract method",
     "abstract class A { `abstract int f();`int f() { return 1; }` } class B extends A { `int f() { return 1; }`` }",
     "", NULL},
    {"pushed down from one",
     "abstract class A { `int f() { return 1; }`abstract int f();` } class B extends A { ``int f() { return 1; }` }",
     "", NULL},
    {"but not to a class that was not compiled again",
     "abstract class A { `int f() { return 1; }`abstract int f();` } class B extends A { ``int f() { return 1; }` }",
     "CM A.f()", "=B"},
    {"an abstract method is opened",
     "abstract class A { ``public` abstract int f(); int h() { return `f() + 1`1 + f()`; } }", "",
     NULL},
    {"a new interface",
     "``interface I { int f(); }` class A ``implements I` { public int f() { return 1; } }", "",
     NULL},
    {"an old interface", "interface I {} class A ``implements I` {}", "CD A", NULL},
    {"a new superclass with an initialiser",
     "``class B { static { System.gc(); } }` class A ``extends B` {}", "CD A", NULL},
    {"a final class", "``final` class A {}", "", NULL},
    {"with a subclass that was not compiled again", "``final` class A {} class B `extends A`` {}",
     "CD A", "=B"},
    {"a class closed to another package",
     "`public`` class A {}\n// sub/B.java\nclass B { Object f() { return `PKG.A.class`null`; } }",
     "CD A", "=sub/B"},
};

static void check_verdicts(const Subject *subject) {
  Arena *arena = subject->arena;
  char *held_back = text_copy(arena, subject->item->input ? subject->item->input : "");
  const char *proposed = strsep(&held_back, "=");
  ChangeSet *set = cases_compare(subject, held_back);
  ProposalList proposals = proposals_parse(subject, set->pairing, proposed);
  const Mapping *mapping = mapping_new(set->pairing, proposals.items, proposals.count, arena);
  Error err;
  assert_true(verdicts_settle(set, mapping, arena, &err));
  TextList open = {0};
  LIST_EACH (change, set->changes)
    if ((*change)->verdict != VERDICT_PRESERVING)
      LIST_PUSH(arena, &open,
                text_format(arena, "%s %s", change_kind_name((*change)->kind), (*change)->subject));
  text_list_sort(&open);
  Buffer out = {.arena = arena};
  LIST_EACH (line, open)
    buffer_format(&out, "%s%s", out.size ? ", " : "", *line);
  const char *package = text_format(arena, "%s.", subject->package);
  assert_string_equal(text_replace(arena, buffer_text(&out), package, ""), subject->item->expected);
}

int main(void) {
  return cases_run("verdicts", (Cases){CASES_OF(CASES), .check = check_verdicts});
}
