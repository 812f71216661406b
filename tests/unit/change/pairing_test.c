// Numbered names: renumbering is preserving, and nothing else passes for it.
#include "change/cases.h"

#define RENUMBERED " (preserving: the compiler numbered it otherwise)"
#define USES_NUMBERED " (preserving: only compiler-made names differ)"

static const Case current[] = {
    {"a new lambda renumbers the later ones",
     "class A { ``IntSupplier e() { return () -> 0; }` IntSupplier f() { return () -> 1; } }",
     "AM A.e()\n"
     "AM A.lambda$e$0()\n"
     "CD A.lambda$f$1(): renumbered from A.lambda$f$0()" RENUMBERED "\n"
     "CM A.f()" USES_NUMBERED},
    {"lambdas that change places change their user",
     "class A { Object[] f() { return new IntSupplier[] {`() -> 1, () -> 2`() -> 2, () -> 1`};"
     " } }",
     "CD A.lambda$f$0(): renumbered from A.lambda$f$1()" RENUMBERED "\n"
     "CD A.lambda$f$1(): renumbered from A.lambda$f$0()" RENUMBERED "\n"
     "CM A.f()"},
    {"an edited lambda is one change",
     "class A { Object[] f() { return new IntSupplier[] {() -> `1`3`, () -> 2}; } }",
     "CM A.lambda$f$0()"},
    {"a lambda edited into its neighbour's twin stays in its place",
     "class A { Object[] f() { return new IntSupplier[] {() -> `1`2`, () -> 2}; } }",
     "CM A.lambda$f$0()"},
    {"a lambda that is edited and renumbered pairs by place",
     "class A { ``IntSupplier e() { return () -> 0; }` IntSupplier f() { return () -> `1`2`; }"
     " }",
     "AM A.e()\n"
     "AM A.lambda$e$0()\n"
     "CD A.lambda$f$1(): renumbered from A.lambda$f$0()" RENUMBERED "\n"
     "CM A.lambda$f$1()\n"
     "CM A.f()" USES_NUMBERED},
    {"a lambda that captures more is another method",
     "class A { IntSupplier f(int n) { return () -> `1`n`; } }",
     "DM A.lambda$f$0()\n"
     "AM A.lambda$f$0(int)\n"
     "CM A.f(int) [lines]"},
    {"twins pair by who uses them",
     "class A { `IntSupplier f() { return () -> 1; }`` IntSupplier g() { return () -> 1; } "
     "``IntSupplier f() { return () -> 1; }` }",
     "CD A: member order\n"
     "CD A.lambda$f$1(): renumbered from A.lambda$f$0()" RENUMBERED "\n"
     "CD A.lambda$g$0(): renumbered from A.lambda$g$1()" RENUMBERED "\n"
     "CM A.f()" USES_NUMBERED "\n"
     "CM A.g()" USES_NUMBERED},
    {"an edit in a nested lambda leaves the outer one alone",
     "class A { Supplier<IntSupplier> f() { return () -> () -> `1`2`; } }", "CM A.lambda$f$0()"},
    {"a method that a person named like a lambda keeps its name",
     "class A { static int `step$0`step$1`() { return 1; } }",
     "DM A.step$0()\n"
     "AM A.step$1()"},
    {"Kotlin's lambdas are not synthetic",
     "class A { private static int `f$lambda$0`f$lambda$1`() { return 1; } int f() { return "
     "`f$lambda$0`f$lambda$1`(); } }",
     "CD A.f$lambda$1(): renumbered from A.f$lambda$0()" RENUMBERED "\n"
     "CM A.f()" USES_NUMBERED},
    {"anonymous classes exchange their names",
     "class A { `static Object f() { return new Object() { int a; }; }`` static Object g() { "
     "return new Object() { int b; }; } ``static Object f() { return new Object() { int a; }; "
     "}` }",
     "CD A: member order\n"
     "CD A$1: renumbered from A$2" RENUMBERED "\n"
     "CD A$2: renumbered from A$1" RENUMBERED "\n"
     "CM A.f()" USES_NUMBERED "\n"
     "CM A.g()" USES_NUMBERED},
    {"they exchange their content while the outer class stays the same",
     "class A { static Object[] f() { return new Object[] {new Object() { int `a`b`; }, new "
     "Object() { int `b`a`; }}; } }",
     "CD A$1: renumbered from A$2" RENUMBERED "\n"
     "CD A$2: renumbered from A$1" RENUMBERED "\n"
     "CM A.f()"},
    {"an unchanged sibling now means another class, in its descriptors alone",
     "class A { static void f() { `class L { int a; }`class L { int b; }` class U { L l; } }\n"
     "static void g() { `class L { int b; }`class L { int a; }` } }",
     "CD A$1L: nesting, renumbered from A$2L\n"
     "CD A$2L: nesting, renumbered from A$1L\n"
     "CM A$1L.<init>() [lines] (preserving: only lines differ)\n"
     "CM A$2L.<init>() [lines] (preserving: only lines differ)\n"
     "DF A$1U.l\n"
     "AF A$1U.l"},
    {"or in a signature alone",
     "class A { static void f() { { class L { int `a`b`; } class U { List<L> l; } } { class L "
     "{ int `b`a`; } } } }",
     "CD A$1L: renumbered from A$2L" RENUMBERED "\n"
     "CD A$2L: renumbered from A$1L" RENUMBERED "\n"
     "CD A$1U.l: signature"},
    {"a new anonymous class takes the name of an edited one",
     "class A { ``static Object e() { return new Object() {}; }` static Object f() { return "
     "new Object() { int n() { return `1`2`; } }; } }",
     "AM A.e()\n"
     "AC A$1\n"
     "AM A$1.<init>()\n"
     "CD A$2: renumbered from A$1" RENUMBERED "\n"
     "CM A$2.n()\n"
     "CM A.f()" USES_NUMBERED},
    {"a deleted one gives up its name",
     "class A { `static Object e() { return new Object() {}; }`` static Object f() { return "
     "new Object() { int n; }; } }",
     "DM A.e()\n"
     "DC A$1\n"
     "DM A$1.<init>()\n"
     "CD A$1: renumbered from A$2" RENUMBERED "\n"
     "CM A.f()" USES_NUMBERED},
    {"classes inside a renumbered one follow it, and so do descriptors",
     "class A { ``static Object e() { return new Object() {}; }` static Object f() { return "
     "new Object() { class In {} }; } }",
     "AM A.e()\n"
     "AC A$1\n"
     "AM A$1.<init>()\n"
     "CD A$2: renumbered from A$1" RENUMBERED "\n"
     "CD A$2$In: renumbered from A$1$In" RENUMBERED "\n"
     "CD A$2$In.this$0: renumbered from A$1$In.this$0" RENUMBERED "\n"
     "CD A$2$In.<init>(A$2): renumbered from A$1$In.<init>(A$1)" RENUMBERED "\n"
     "CM A$2$In.<init>(A$2)" USES_NUMBERED "\n"
     "CM A.f()" USES_NUMBERED},
    {"a class that moves to another method is not only renumbered",
     "class A { static Object `f`g`() { return new Object() {}; } }",
     "DM A.f()\n"
     "AM A.g()\n"
     "CD A$1: nesting"},
    {"a top-level class with a number in its name keeps it", "class `A$1`A$2` {}",
     "DC A$1\n"
     "DM A$1.<init>()\n"
     "AC A$2\n"
     "AM A$2.<init>()"},
    {"the bodies of enum constants are exchanged", "enum A { X { int `a`b`; }, Y { int `b`a`; } }",
     "CD A$1: renumbered from A$2" RENUMBERED "\n"
     "CD A$2: renumbered from A$1" RENUMBERED "\n"
     "CSFI A.<clinit>()"},
    {"a switch map is renumbered",
     "class A { ``static Object e() { return new Object() {}; }` int f(Thread.State s) { "
     "switch (s) { case NEW: return 1; } return 0; } }",
     "AM A.e()\n"
     "AC A$1\n"
     "AM A$1.<init>()\n"
     "CD A$2: renumbered from A$1" RENUMBERED "\n"
     "CSFI A$2.<clinit>()" USES_NUMBERED "\n"
     "CM A.f(Thread$State)" USES_NUMBERED},
    {"a switch map changes under the same switch",
     "class A { int f(Thread.State s) { switch (s) { case `NEW`BLOCKED`: return 1; } return 0;"
     " } }",
     "CSFI A$1.<clinit>()"},
};

static const Case java_8[] = {
    {"accessors are renumbered",
     "class A { private static int a, b; static class In { `int f() { return a; }`` int g() { "
     "return b; } ``int f() { return a; }` } }",
     "CD A$In: member order\n"
     "CD A.access$000(): renumbered from A.access$100()" RENUMBERED "\n"
     "CD A.access$100(): renumbered from A.access$000()" RENUMBERED "\n"
     "CM A$In.f()" USES_NUMBERED "\n"
     "CM A$In.g()" USES_NUMBERED},
    {"accessors are exchanged under a class that stays the same",
     "class A { private static int a, b; static class In { int f() { return `a - b`b - a`; } }"
     " }",
     "CD A.access$000(): renumbered from A.access$100()" RENUMBERED "\n"
     "CD A.access$100(): renumbered from A.access$000()" RENUMBERED "\n"
     "CM A$In.f()"},
    {"an access constructor's tag gives way to an anonymous class",
     "class A { static class In { private In() {} } ``static Object e() { return new Object() "
     "{ int n; }; }` static Object f() { return new In(); } }",
     "AM A.e()\n"
     "CD A$1: modifiers, nesting\n"
     "AF A$1.n\n"
     "AM A$1.<init>()"},
    {"an anonymous class that serves as a tag is renumbered",
     "class A { static class In { private In() {} } ``static Object e() { return new Object() "
     "{}; }` static Object f() { return new Object() { int n; }; } static Object g() { return "
     "new In(); } }",
     "AM A.e()\n"
     "AC A$1\n"
     "AM A$1.<init>()\n"
     "CD A$2: renumbered from A$1" RENUMBERED "\n"
     "CM A.f()" USES_NUMBERED},
};

int main(void) {
  return cases_run("current", (Cases){current, COUNT_OF(current), .flags = {"", ""}}) +
         cases_run("java_8",
                   (Cases){java_8, COUNT_OF(java_8), .flags = {"--release 8", "--release 8"}});
}
