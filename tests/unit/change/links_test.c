// Dependences between changes.
#include "change/cases.h"

static const Case links[] = {
    {"a caller needs what it now uses, and nothing else",
     "class A { ``int n, m; void g() {} void h() {}` void f() { ``n = 1; g();` } }",
     "CM A.f() needs AF A.n\n"
     "CM A.f() needs AM A.g()"},
    {"a reference is followed to where it lands",
     "class A { ``void g() {}` } class B extends A {} class C { void f(B b) { ``b.g();` } }",
     "CM C.f(B) needs AM A.g()"},
    {"members need their class, and a class its supertypes",
     "``interface I {} interface J extends I { void f(); }` class A ``implements I` { ``J[] "
     "all;` }",
     "AC J needs AC I\n"
     "AM J.f() needs AC J\n"
     "CD A needs AC I\n"
     "AF A.all needs AC J"},
    {"an initialiser needs a class that it only names",
     "``interface I {}` class A { static Object type = `null`I[].class`; }",
     "CSFI A.<clinit>() needs AC I"},
    {"a lambda is needed through its handle",
     "class A { Runnable f() { return `null`() -> {}`; } }", "CM A.f() needs AM A.lambda$f$0()"},
    {"a deletion needs its references gone",
     "class A { `int n; void g() { n++; g(); }`` void f() { `g();`` } int h() { return `1`2`; "
     "} }",
     "DM A.g() needs CM A.f()\n"
     "DF A.n needs DM A.g()"},
    {"a deleted class needs its members and its users gone",
     "`interface I { int N = 1; void f(); }`` class A { boolean f(Object o) { return `o "
     "instanceof I`false`; } }",
     "DC I needs DF I.N\n"
     "DC I needs DM I.f()\n"
     "DC I needs CM A.f(Object)"},
    {"a lookup change needs the member that moved it",
     "class A { int n; void f() {} void g() {} } class B extends A { ``int n; void f() {} void"
     " f(int n) {}` `void g() {}`` } class C extends A { void h() {} }",
     "LCf B.n needs AF B.n\n"
     "LCm B.f() needs AM B.f()\n"
     "LCm B.g() needs DM B.g()"},
    {"or the declaration",
     "class A { ``private` void f() {} } class B extends A { void f() {} } interface I { "
     "default void g() {} } interface J extends I { default void g() {} } class C implements "
     "`I`J` {}",
     "LCm B.f() needs CD A.f()\n"
     "LCm C.g() needs CD C"},
};

int main(void) {
  return cases_run("links",
                   (Cases){links, COUNT_OF(links), .flags = {"-g", "-g"}, .dependences = true});
}
