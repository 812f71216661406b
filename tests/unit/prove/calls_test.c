// Calls that match, callees that are inlined, lambdas, and the other uses of invokedynamic.
#include "prove/cases.h"

static const char FRAME[] = "class A { CASE int x; static native void g(); static native void h(); "
                            "static native void use(Object a); }";

// Pattern switches are a preview before Java 21.
static const char FLAGS[] =
    "--enable-preview --release $(javac -version | grep -Eo '[0-9]+' | head -1)";

static const Case CASES[] = {
    {"another argument", "void f(Object a, Object b) { use(`a`b`); }", DIVERGES(1), NULL},
    {"another receiver", "int f(Object a, Object b) { return `a`b`.hashCode(); }", DIVERGES(1),
     NULL},
    {"another overload", "Object f(char c) { return String.valueOf(`c`(int) c`); }", DIVERGES(1),
     NULL},
    {"an unused result", "void f(Object a) { `a.hashCode();`int b = a.hashCode();` }", PROVED,
     NULL},
    {"a virtual call becomes a super call", "int f() { return `this`super`.hashCode(); }",
     DIVERGES(1), NULL},
    {"a package's method is called through its override",
     "static abstract class B { abstract void k(); } "
     "static abstract class C extends B { protected abstract void k(); } "
     "void f(C c) { `((B) c)`c`.k(); }",
     PROVED, NULL},
    {"a private method has no override",
     "static class B { private void k() { g(); } } static class C extends B { void k() { h(); } } "
     "void f(C c) { `((B) c)`c`.k(); }",
     "diverging 1>1", NULL},
    {"a matched callee has its own proof",
     "static int k() { return `1`2`; } int f() { `return k();`int a = k(); return a;` }", PROVED,
     NULL},

    {"an extracted method",
     "``private int k(int a) { g(); return a + x; }` int f(int a) { `g(); "
     "return a + x;`return k(a);` }",
     PROVED, NULL},
    {"extracted with a fault",
     "``private int k(int a) { g(); return a - x; }`\n"
     "int f(int a) { `g();\n"
     "return a + x;`return k(a);` }",
     DIVERGES(3), NULL},
    {"an inlined method",
     "`static int k(int a) { return a < 0 ? 0 : a; "
     "}`` int f(int a) { return `k(a)`a < 0 ? 0 : a`; }",
     PROVED, NULL},
    {"one of a method's calls is inlined",
     "final void k() { if (x > 0) g(); } static int m(int a) { h(); return a; } "
     "int f() { `k();`if (x > 0) g();` int a = m(x); k(); return a; }",
     PROVED, NULL},
    {"a divergence inside the callee",
     "void f(int a) { `k(a);`if (a > 0) g(); else g();` } `static void k(int a) { if (a > 0)\n"
     "g(); else\n"
     "h(); }``",
     "diverging 1>3", NULL},
    {"an extracted assignment is lost",
     "``static void k(int a) { a++; }` int f(int a) { `a++`k(a)`; return a; }", DIVERGES(1), NULL},
    {"an extracted return is lost",
     "``static void k(int a) { if (a > 0) return; "
     "}` void f(int a) { `if (a > 0) return`k(a)`; g(); }",
     DIVERGES(1), NULL},
    {"reordered parameters",
     "static long k(`long a, int b`int b, long a`) { return a - b; } "
     "long f(long a, int b) { return k(`a, b`b, a`); }",
     PROVED, NULL},
    {"extracted inside a try",
     "``static void k() { g(); }` void f() { try { `g`k`(); } catch (Error e) { h(); } }", PROVED,
     NULL},
    {"extracted with a handler of its own",
     "``static void k() { try { g(); } catch (Error e) {} }` void f() { `g`k`(); }", DIVERGES(1),
     NULL},
    {"an extracted loop",
     "``static void k(int n) { while (n-- > 0) g(); "
     "}` void f(int n) { `while (n-- > 0) g()`k(n)`; h(); }",
     PROVED, NULL},
    {"an inlined call checked its receiver",
     "private int k() { return 1; } int f(A a) { return `a.k()`1`; }", DIVERGES(1), NULL},
    {"a getter", "``final int k() { return x; }` int f(A a) { return `a.x`a.k()`; }", PROVED, NULL},
    {"a getter that a subclass overrides",
     "``int k() { return x; }` static class B extends A { int k() { return 0; } } "
     "int f() { return `x`k()`; }",
     "diverging 1/A$B", NULL},
    {"a getter that a lambda may implement",
     "interface I { int k(); } static class B implements I { public int k() { return 1; } "
     "} int f(I i) { return i == null ? 0 : `1`i.k()`; }",
     DIVERGES(1), NULL},
    {"a library's method may be overridden",
     "boolean f(Object a) { return a != null && `a.equals(this)`a == this`; }", DIVERGES(1), NULL},
    {"recursion is not unrolled",
     "``static int k(int n) { return n < 1 ? 0 : n == 99 ? 7 : k(n - 1); "
     "}` int f(int n) { return `0`k(n)`; }",
     DIVERGES(1), NULL},
    {"a default that an interface makes abstract again",
     "interface I { ``default int k() { return 1; }` } interface J extends I { int k(); } "
     "int f(I i) { return i == null ? 0 : `1`i.k()`; }",
     "diverging 1/A$J", NULL},
    {"a call that asks who called it",
     "static class B { ``static Object k() { return "
     "java.lang.invoke.MethodHandles.lookup(); }` } "
     "Object f() { return `java.lang.invoke.MethodHandles.lookup()`B.k()`; }",
     DIVERGES(1), NULL},
    {"chained constructors", "A() { `x = 1`this(1)`; } ``A(int a) { x = a; }`", PROVED, "A.<init>"},
    {"chained with another value", "A() { `x = 1`this(2)`; } ``A(int a) { x = a; }`", DIVERGES(1),
     "A.<init>"},
    {"a factory method", "``static A k() { return new A(); }` Object f() { return `new A()`k()`; }",
     PROVED, NULL},

    {"a lambda through a variable",
     "void f(int a) { `use((IntSupplier) () -> a);`IntSupplier s = () -> a; use(s);` }", PROVED,
     NULL},
    {"a lambda captures another value", "IntSupplier f(int a, int b) { return () -> `a`b`; }",
     DIVERGES(1), NULL},
    {"a lambda captures early", "IntSupplier f() { ``int a = x;` return () -> `x`a`; }",
     DIVERGES(1), NULL},
    {"a lambda becomes a reference", "Runnable f() { return `() -> g()`A::g`; }", PROVED, NULL},
    {"a reference to another method", "Runnable f() { return A::`g`h`; }", DIVERGES(1), NULL},
    {"a bound reference checks its receiver",
     "IntSupplier f(Object a) { return `() -> a.hashCode()`a::hashCode`; }", DIVERGES(1), NULL},
    {"a lambda of another interface",
     "interface I { void run(); } Object f() { return (`Runnable`I`) A::g; }", DIVERGES(1), NULL},
    {"a lambda gains a marker", "Object f() { return (Runnable ``& Cloneable`) A::g; }",
     DIVERGES(1), NULL},
    {"a reference casts its argument", "Object f() { return (Consumer<`Object`String`>) A::use; }",
     DIVERGES(1), NULL},
    {"two lambdas become one object",
     "``static Runnable k() { return A::g; }` void f() { `use((Runnable) A::g); "
     "use((Runnable) A::g);`use(k()); use(k());` }",
     UNPROVED, NULL},
    {"one lambda becomes two objects",
     "`static Runnable k() { return A::g; }`` void f() { `use(k()); "
     "use(k());`use((Runnable) A::g); use((Runnable) A::g);` }",
     UNPROVED, NULL},
    {"two marked lambdas become one object",
     "``static Runnable k() { return (Runnable & Cloneable) A::g; "
     "}` void f() { `use((Runnable & Cloneable) A::g); "
     "use((Runnable & Cloneable) A::g);`use(k()); use(k());` }",
     UNPROVED, NULL},
    {"a lambda comes to capture", "Runnable f(int a) { return () -> { ``int b = a;` g(); }; }",
     DIVERGES(1), NULL},

    {"a record's accessor", "record R(int a) {} int f(R r) { return `r.a()`r.a`; }", PROVED, NULL},
    {"a record gains a component", "record R(int a``, int b`) {}", DIVERGES(1), "A$R.hashCode"},
    {"a record's component is renamed", "record R(int `a`b`) {}", DIVERGES(1), "A$R.toString"},
    {"a pattern switch",
     "int f(Object o) { return switch (o) { case String s -> `1;`{ int a = 1; yield a; "
     "}` default -> 0; }; }",
     PROVED, NULL},
    {"another pattern",
     "int f(Object o) { return switch (o) { case `String`Integer` s -> 1; default -> 0; }; }",
     DIVERGES(1), NULL},
    {"patterns reordered",
     "int f(Object o) { return switch (o) { `case List<?> a -> 1; "
     "case Set<?> b -> 2;`case Set<?> b -> 2; case List<?> a -> 1;` default -> 0; }; }",
     DIVERGES(1), NULL},
    {"a pattern is a test and a cast",
     "int f(Object o) { return `o instanceof A ? ((A) o).x`o instanceof A a ? a.x` : 0; }", PROVED,
     NULL},

    {"equal literals are one object", "boolean f() { String a = \"s\"; return `a == \"s\"`true`; }",
     PROVED, NULL},
    {"another literal", "Object f() { return `\"a\"`\"b\"`; }", DIVERGES(1), NULL},
    {"a copy is not the literal", "Object f() { return `\"a\"`new String(\"a\")`; }", DIVERGES(1),
     NULL},
    {"a concatenation is not the literal",
     "Object f() { String a = \"a\"; return `a + \"b\"`\"ab\"`; }", DIVERGES(1), NULL},
    {"a concatenation is not its only part",
     "Object f(String a) { return a == null ? null : `a + \"\"`a`; }", DIVERGES(1), NULL},
    {"a concatenation is shared",
     "void f(int i) { String a = \"n\" + i; use(a); use(`\"n\" + i`a`); }", DIVERGES(1), NULL},
    {"two concatenations are two objects",
     "boolean f(int i) { String a = \"n\" + i, b = \"n\" + i; return `a == b`true`; }", DIVERGES(1),
     NULL},
    {"a box is shared", "void f(int i) { Integer a = i; use(a); use(`(Integer) i`a`); }",
     DIVERGES(1), NULL},
    {"two boxes may be two objects",
     "boolean f(int i) { Integer a = i, b = i; return `a == b`true`; }", DIVERGES(1), NULL},
    {"or one", "boolean f(int i) { Integer a = i, b = i; return `a == b`false`; }", DIVERGES(1),
     NULL},
    {"a box is made again",
     "Object f(Integer a) { return a == null ? null : `a`(Object) (int) a`; }", DIVERGES(1), NULL},
    {"boxes compared by value", "boolean f(Integer a, Integer b) { return `a == b`(int) a == b`; }",
     DIVERGES(1), NULL},
};

int main(void) {
  return cases_run("calls", (Cases){CASES_OF(CASES), .frame = FRAME, .flags = {FLAGS, FLAGS}});
}
