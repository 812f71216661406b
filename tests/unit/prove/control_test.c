// Branches, switches, loops, handlers and monitors, and the lines at which versions part.
#include "prove/cases.h"

static const char FRAME[] =
    "class A { CASE static native void g(); static native void h(); "
    "static native boolean p(); static native void use(int a); } class Missing {}";

static const Case CASES[] = {
    {"an inverted branch", "void f(boolean a) { `if (a) g(); else h();`if (!a) h(); else g();` }",
     PROVED, NULL},
    {"swapped branches",
     "void f(boolean a) { if (`a`!a`)\n"
     "g(); else\n"
     "h(); }",
     DIVERGES(2 3), NULL},
    {"only the changed branch diverges",
     "void f(int a) { if (a > 0)\n"
     "g(); else\n"
     "`h`g`();\n"
     "}",
     DIVERGES(3), NULL},
    {"the rest is still explored",
     "void f(int a) { if (a == 1)\n"
     "use(`1`2`); else if (a == 2)\n"
     "g(); else\n"
     "use(`3`4`);\n"
     "}",
     DIVERGES(2 4), NULL},
    {"merged conditions", "void f(int a) { `if (a > 0) if (p())`if (a > 0 && p())` g(); }", PROVED,
     NULL},
    {"a call is no longer guarded", "void f(int a) { if (a > 0 `&&`&` p()) g(); }", DIVERGES(1),
     NULL},
    {"pure conditions reordered",
     "void f(int a, int b) { if (`a > 0 && b > 0`b > 0 && a > 0`) g(); }", PROVED, NULL},
    {"calls reordered", "void f() { `g(); h();`h(); g();` }", DIVERGES(1), NULL},
    {"a call's result is reused",
     "void f() { `if (p() && p())`boolean b = p(); if (b && b)` g(); }", DIVERGES(1), NULL},
    {"a guard clause",
     "void f(A a) { `if (a != null) { g(); h(); }`if (a == null) return; g(); h();` }", PROVED,
     NULL},
    {"dead code", "void f(int a) { if (a > 5) { `if (a < 6) h();`` g(); } }", PROVED, NULL},
    {"nearly dead code", "void f(int a) { if (a > 5) { `if (a < 7) h();`` g(); } }", DIVERGES(1),
     NULL},
    {"a fact ends with its variable", "void f(int a) { if (a > 5) { a++; `if (a < 6) h();`` } }",
     DIVERGES(1), NULL},

    {"a chain becomes a table",
     "int f(int a) { `if (a == 1) return 7; if (a == 2) return 8; "
     "if (a == 3) return 9;`switch (a) { case 1: return 7; case 2: return 8; "
     "case 3: return 9; }` return 0; }",
     PROVED, NULL},
    {"a chain becomes a lookup",
     "int f(int a) { `if (a == -9 || a == 900) return 7;`switch (a) { case 900: case -9: "
     "return 7; }` return 0; }",
     PROVED, NULL},
    {"a changed key",
     "void f(int a) { switch (a) { case 1:\n"
     "g(); break; case `900`901`:\n"
     "h(); }\n"
     "}",
     DIVERGES(3 4), NULL},
    {"a new case",
     "void f(int a) { switch (a) { case 1:\n"
     "g(); return; ``case 2: return;` default:\n"
     "h(); } }",
     DIVERGES(3), NULL},
    {"a lost fall-through",
     "void f(int a) { switch (a) { case 1: g(); ``break;` case 2:\n"
     "h(); } }",
     DIVERGES(2), NULL},
    {"a switch expression",
     "int f(int a) { `switch (a) { case 1: return 5; default: return a; "
     "}`return switch (a) { case 1 -> 5; default -> a; };` }",
     PROVED, NULL},
    {"a switch on strings",
     "int f(String s) { switch (s) { case \"a\": `return 1;`int r = 1; "
     "return r;` default: return 0; } }",
     PROVED, NULL},
    {"strings of one hash",
     "int f(String s) { switch (s) { case `\"Aa\"`\"BB\"`: return 1; default: return 0; } }",
     DIVERGES(1), NULL},

    {"for to while",
     "void f(int n) { `for (int i = 0; i < n; i++) use(i);`int i = 0; "
     "while (n > i) { use(i); i = i + 1; }` }",
     PROVED, NULL},
    {"a loop starts later", "void f(int n) { for (int i = `0`1`; i < n; i++) use(i); }",
     DIVERGES(1), NULL},
    {"a loop has another stride", "void f(int n) { for (int i = 0; i < n; i += `1`2`) use(i); }",
     DIVERGES(1), NULL},
    {"a loop differs late",
     "void f(int n) { for (int i = 0; i < n; i++) use(`i`i == 100000 ? 0 : i`); }", DIVERGES(1),
     NULL},
    {"a silent loop",
     "int f(int n) { int s = 0; for (int i = 0; i < n; i++) `s += i`s = i + s`; return s; }",
     PROVED, NULL},
    {"a silent loop differs late",
     "int f(int n) { int s = 0; for (int i = 0; i < n; i++) s += `i`i == 100000 ? 0 : i`; "
     "return s; }",
     DIVERGES(1), NULL},
    {"a difference takes three turns to show",
     "int f() { int a = 0, b = 0, c = 0; while (p()) { a = b; b = c; c = `1`2`; } return a; }",
     DIVERGES(1), NULL},
    {"equal on entry only", "void f(int a) { int b = a; while (p()) { use(`a`b`); b++; } }",
     DIVERGES(1), NULL},
    {"equal throughout", "void f(int a) { int b = a; while (p()) { use(`a`b`); b++; a++; } }",
     PROVED, NULL},
    {"a fact holds on entry only",
     "void f(int a) { if (a > 0) while (p()) { `if (a > 0)`` g(); a--; } }", DIVERGES(1), NULL},
    {"not null on entry only",
     "A next; void f(A a) { if (a != null) while (p()) { `if (a == null) return;`` g(); "
     "a = next; } }",
     DIVERGES(1), NULL},
    {"nested loops",
     "void f(int n) { for (int i = 0; i < n; i++) for (int j = 0; j < i; "
     "j++) use(`i + j`j + i`); }",
     PROVED, NULL},
    {"the wrong loop is left",
     "void f() { out: while (p()) { while (p()) { if (p()) break ``out`; g(); } h(); } }",
     DIVERGES(1), NULL},
    {"a loop that may not end is dropped", "void f(int a) { `while (a != 0) a += 2;`` }",
     DIVERGES(1), NULL},
    {"one is added", "void f(int a) { ``while (a != 0) a += 2;` g(); }", DIVERGES(1), NULL},
    {"neither ends", "void f() { `while (true) g();`for (;;) { int a = 1; g(); }` }", PROVED, NULL},

    {"a handler with another variable",
     "void f() { try { g(); } catch (Error e) { `h();`int a = 0; h();` } }", PROVED, NULL},
    {"a changed handler",
     "void f() { try { g(); } catch (Error e) {\n"
     "`h`g`(); }\n"
     "}",
     DIVERGES(2), NULL},
    {"a wider catch", "void f() { try { g(); } catch (`Exception`Throwable` e) { h(); } }",
     DIVERGES(1), NULL},
    {"a narrower catch",
     "void f() { try { g(); } catch (`Exception`RuntimeException` e) { h(); } }", DIVERGES(1),
     NULL},
    {"a call leaves the try",
     "void f() { try { g(); `h();`` } catch (Error e) { return; } ``h();` }", DIVERGES(1), NULL},
    {"arithmetic leaves the try",
     "int f(int a) { try { g(); `a++;`` } catch (Error e) { return 0; } ``a++;` return a; }",
     PROVED, NULL},
    {"the handler sees an assignment",
     "int f() { int a = 0; try { `a = 1; g();`g(); a = 1;` } catch (Error e) {} return a; }",
     DIVERGES(1), NULL},
    {"merged catches",
     "void f() { try { g(); } catch (`Error e) { h(); } catch (`Error |` Exception e) { h(); } }",
     PROVED, NULL},
    {"a division leaves the try",
     "int f(int a) { ``int b = 1 / a;` try { g(); `int b = 1 / a;`` return b; } "
     "catch (ArithmeticException e) { return 0; } }",
     DIVERGES(1), NULL},
    {"a caught null check",
     "int x; int f(A a) { try { return a.x; } catch (NullPointerException e) { return `0`1`; } }",
     DIVERGES(1), NULL},
    {"a caught bounds check",
     "int f(int[] a) { try { return a[1]; } "
     "catch (IndexOutOfBoundsException e) { return `0`1`; } }",
     DIVERGES(1), NULL},
    {"a type test of a missing class may throw",
     "int f(Object o) { try { return o instanceof Missing ? 1 : 2; } "
     "catch (LinkageError e) { return `0`1`; } }",
     DIVERGES(1), NULL},
    {"a caught cast",
     "Object f(Object a) { try { return (A) a; } "
     "catch (ClassCastException e) { return `a`null`; } }",
     DIVERGES(1), NULL},
    {"a caught throw",
     "int f(Error e) { try { throw e; } catch (NullPointerException n) { return `0`1`; } }",
     DIVERGES(1), NULL},
    {"finally spelt out",
     "void f() { try { g(); } `finally { h(); }`catch (Throwable t) { h(); throw t; } h();` }",
     PROVED, NULL},
    {"finally flattened", "void f() { `try { g(); } finally { h(); }`g(); h();` }", DIVERGES(1),
     NULL},
    {"another exception is thrown", "void f(Error a, Error b) { throw `a`b`; }", DIVERGES(1), NULL},
    {"a throw is swallowed", "void f() { try { g(); } catch (Error e) { `throw e;`` } }",
     DIVERGES(1), NULL},

    {"a monitor through a variable",
     "void f() { `synchronized (this)`Object o = this; synchronized (o)` { g(); } }", PROVED, NULL},
    {"another monitor", "void f(Object o) { synchronized (`this`o`) { g(); } }", DIVERGES(1), NULL},
    {"a monitor is dropped", "void f() { `synchronized (this)`` { g(); } }", DIVERGES(1), NULL},
    {"a call leaves the monitor", "void f() { synchronized (this) { g(); `h();`` } ``h();` }",
     DIVERGES(1), NULL},
    {"a method is no longer synchronized", "`synchronized`` void f() { g(); }", DIVERGES(1), NULL},
    {"a synchronized callee is inlined",
     "`private synchronized void k() { g(); }`` void f() { `k`g`(); }", "diverging 1>1", NULL},
};

int main(void) {
  return cases_run("control", (Cases){CASES_OF(CASES), .frame = FRAME});
}
