// Changes of code, of members and of declarations.
#include "change/cases.h"

static const Case members[] = {
    {"the same program has no changes", "class A { int f() { return 1; } }", ""},
    {"a changed method leaves its sibling alone",
     "class A { int f() { return `1`2`; } int g() { return 1; } }", "CM A.f()"},
    {"another order of the constant pool is no change",
     "class A { String f() { return `\"a\"`\"b\" + g()`; } String g() { return \"b\"; } }",
     "CM A.f() [lines]"},
    {"moved lines are preserving",
     "class A { int f() { return 1; }``\n"
     "` int g() { return 2; } }",
     "CM A.g() [lines] (preserving: only lines differ)"},
    {"a renamed local is preserving", "class A { int f(int `a`b`) { return `a`b`; } }",
     "CM A.f(int) (preserving: only local names differ)"},
    {"another local is not", "class A { int f(int a, int b) { return `a`b`; } }",
     "CM A.f(int, int)"},
    {"another increment", "class A { int f(int a) { a += `1`2`; return a; } }", "CM A.f(int)"},
    {"zero and minus zero differ",
     "class A { double f() { return `0.0`-0.0`; } float g() { return `0f`-0f`; } }",
     "CM A.f()\n"
     "CM A.g()"},
    {"NaN equals itself",
     "class A { double f() { return `Double.NaN`0.0 / 0.0`; } int g() { return `1`2`; } }",
     "CM A.g()"},
    {"a number made a constant changes no code",
     "class A { ``static final int N = 7;` int f() { return `7`N`; } }", "AF A.N"},
    {"an argument of a bootstrap method",
     "class A { String f(int n) { return `\"a\"`\"b\"` + n; } }", "CM A.f(int)"},
    {"the target of a method reference",
     "class A { IntUnaryOperator f() { return Math::`abs`negateExact`; } }", "CM A.f()"},
    {"the key of a case",
     "class A { int f(int n) { switch (n) { case 1: return 1; case `90`91`: return 2; } return"
     " 0; } }",
     "CM A.f(int)"},
    {"the target of a jump alone",
     "class A { void f(boolean b) { if (b) { g(); `} g();`g(); }` } void g() {} }",
     "CM A.f(boolean)"},
    {"the class that a handler catches",
     "class A { void f() { try { f(); } catch (`Error`RuntimeException` e) { } } }", "CM A.f()"},
    {"the range of a handler",
     "class A { void f() { `f(); try {`try { f();` f(); } catch (Error e) { } } }", "CM A.f()"},
    {"another source file moves every line",
     "``class B {}`\n"
     "// `B`C`.java\n"
     "`class B {}`` abstract class D { abstract void f(); void g() {} }",
     "CM B.<init>() [lines] (preserving: only lines differ)\n"
     "CM D.<init>() [lines] (preserving: only lines differ)\n"
     "CM D.g() [lines] (preserving: only lines differ)"},
    {"a class initialiser changes, comes and goes",
     "class A { static int n = `1`2`; } class B { static int n `` = 1`; } class C { static int"
     " n `= 1``; }",
     "CSFI A.<clinit>()\n"
     "CSFI B.<clinit>()\n"
     "CSFI C.<clinit>()"},
    {"a constant changes, and so does its user",
     "class A { static final int N = `1`2`, M = 3; } class B { int f() { return A.N; } }",
     "CSFI A.N\n"
     "CM B.f()"},
    {"an instance field's initialiser is part of the constructor",
     "class A { final int n = `1`2`; }", "CM A.<init>()"},
    {"a method gains and loses its code",
     "abstract class A { `abstract void f();`void f() {}` `void g() {}`native void g();` }",
     "CD A.f(): modifiers\n"
     "CM A.f() [lines]\n"
     "CD A.g(): modifiers\n"
     "CM A.g() [lines]"},
    {"a class comes and goes with its members",
     "class A {} class `B`C` { static int n = 1; void f() {} }",
     "DC B\n"
     "DF B.n\n"
     "DM B.<init>()\n"
     "DM B.f()\n"
     "CSFI B.<clinit>()\n"
     "AC C\n"
     "AF C.n\n"
     "AM C.<init>()\n"
     "AM C.f()\n"
     "CSFI C.<clinit>()"},
    {"another type makes another member", "class A { `int`long` n; `int`long` f() { return 0; } }",
     "DF A.n\n"
     "AF A.n\n"
     "DM A.f()\n"
     "AM A.f()"},
    {"modifiers",
     "`final`` class A { `volatile`` int n; `synchronized`` void f() {} `private`` interface I"
     " {} }",
     "CD A: modifiers\n"
     "CD A.n: modifiers\n"
     "CD A.f(): modifiers\n"
     "CD A$I: modifiers"},
    {"only hidden annotations are preserving",
     "@interface Hidden {} @Retention(RetentionPolicy.RUNTIME) @interface Shown { int value();"
     " }\n"
     "class A { ``@Hidden` int a; @Shown(`1`2`) int b; ``@Hidden final` int f() { return 1; } "
     "}",
     "CD A.a: hidden annotations (preserving: the annotations are invisible at run time)\n"
     "CD A.b: annotations\n"
     "CD A.f(): hidden annotations, modifiers"},
    {"signatures", "class A { List<`String`Long`> list; void f() ``throws Exception` {} }",
     "CD A.list: signature\n"
     "CD A.f(): signature"},
    {"interfaces, and their order",
     "interface I {} interface J {} class A implements I``, J` {} class B implements `I, J`J, "
     "I` {}",
     "CD A: supertypes\n"
     "CD B: supertypes"},
    {"the order of fields, of methods and of member classes",
     "class A { int `a, b`b, a`; } class B { `void f() {}`` void g() {} ``void f() {}` }\n"
     "class C { `interface I {}`` interface J {} ``interface I {}` }",
     "CD A: member order\n"
     "CD B: member order\n"
     "CD C: member order"},
    {"an inserted member is no reordering", "class A { int a, ``b,` c; }", "AF A.b"},
    {"member classes and permitted subclasses",
     "class A { ``interface I {}` } sealed interface S {} record R() implements S {}\n"
     "non-sealed interface T extends S {} ``non-sealed interface U extends S {}`",
     "CD A: nesting\n"
     "AC A$I\n"
     "CD S: nesting\n"
     "AC U"},
};

static const Case flags[] = {
    {"the version and parameter names", "interface A { void f(int n); void g(); }",
     "CD A: class file version\n"
     "CD A.f(int): parameter names"},
    {"a nest is formed", "interface A { interface B {} }",
     "CD A: nesting, class file version\n"
     "CD A$B: nesting, class file version"},
};

int main(void) {
  return cases_run("members", (Cases){members, COUNT_OF(members), .flags = {"-g", "-g"}}) +
         cases_run("flags", (Cases){flags, COUNT_OF(flags),
                                    .flags = {"--release 8", "--release 11 -parameters"}});
}
