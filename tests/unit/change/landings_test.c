// LCm and LCf.
#include "change/cases.h"

static const Case landings[] = {
    {"an added override moves the class and its heirs, not its siblings",
     "class A { void f() {} } class B extends A { ``void f() {}` } class C extends B {} class "
     "D extends A {} class E extends B { void f() {} }",
     "AM B.f()\n"
     "LCm B.f(): now lands in B.f() from A\n"
     "LCm C.f(): now lands in B.f() from A"},
    {"an overload or a new name moves nothing",
     "class A { void f() {} } class B extends A { ``void f(int n) {} void g() {}` } class C "
     "extends B {}",
     "AM B.f(int)\n"
     "AM B.g()"},
    {"a deleted override",
     "class A { void f() {} } class B extends A { `void f() {}`` } class C extends B {}",
     "DM B.f()\n"
     "LCm B.f(): now lands in A.f() from B\n"
     "LCm C.f(): now lands in A.f() from B"},
    {"a deleted method is missed by heirs alone",
     "class A { `void f() {} private void g() {}`` } class B extends A {}",
     "DM A.f()\n"
     "DM A.g()\n"
     "LCm B.f(): now lands nowhere from A"},
    {"an override is orphaned", "class A { void `f`g`() {} } class B extends A { void f() {} }",
     "DM A.f()\n"
     "AM A.g()\n"
     "LCm B.f(): now lands nowhere from B"},
    {"a renamed method captures a call",
     "class A { void f() {} } class B extends A { void `g`f`() {} }",
     "DM B.g()\n"
     "AM B.f()\n"
     "LCm B.f(): now lands in B.f() from A"},
    {"a private method is not overridden",
     "class A { private void f() {} } class B extends A { ``void f() {}` }", "AM B.f()"},
    {"a method made private, or no longer so",
     "class A { ``private` void f() {} `private`` void g() {} } class B extends A { void f() "
     "{} void g() {} } class C extends A {}",
     "CD A.f(): modifiers\n"
     "CD A.g(): modifiers\n"
     "LCm B.f(): now lands in A.f() from B\n"
     "LCm B.g(): now lands in B.g() from A"},
    {"a static method is hidden",
     "class A { static void f() {} } class B extends A { ``static void f() {}` }",
     "AM B.f()\n"
     "LCm B.f(): now lands in B.f() from A"},
    {"an interface's static method is not inherited",
     "interface A { `static void f() {}`` } class B implements A {} interface C extends A {}",
     "DM A.f()"},
    {"a method that becomes package-private loses overrides from other packages",
     "public class A { `protected`` void f() {} } class Near extends A { protected void f() {}"
     " }\n"
     "// far/Far.java\n"
     "public class Far extends PKG.A { protected void f() {} }",
     "CD A.f(): modifiers\n"
     "LCm far.Far.f(): now lands in A.f() from far.Far"},
    {"an override in its package passes it on",
     "public class A { void f() {} }\n"
     "// B.java\n"
     "public class B extends A { ``public` void f() {} }\n"
     "// far/Far.java\n"
     "public class Far extends PKG.B { public void f() {} }",
     "CD B.f(): modifiers\n"
     "LCm far.Far.f(): now lands in far.Far.f() from B"},
    {"a more specific default, which a class's method beats",
     "interface A { default void f() {} } interface B extends A { ``default void f() {}` } "
     "class C implements A, B {} class D implements A {} class Base { public void f() {} } "
     "class E extends Base implements B {}",
     "AM B.f()\n"
     "LCm B.f(): now lands in B.f() from A\n"
     "LCm C.f(): now lands in B.f() from A"},
    {"a default is made abstract again",
     "interface A { default void f() {} } interface B extends A { ``void f();` } abstract "
     "class C implements B {}",
     "AM B.f()\n"
     "LCm B.f(): now lands nowhere from A\n"
     "LCm C.f(): now lands nowhere from A"},
    {"a bridge moves a generic call",
     "class A<T> { void f(T t) {} } class B extends A<String> { ``void f(String s) {}` }",
     "AM B.f(String)\n"
     "AM B.f(Object)\n"
     "LCm B.f(Object): now lands in B.f(Object) from A"},
    {"a method of Object is overridden",
     "class A { ``public int hashCode() { return 1; } public boolean equals(A a) { return "
     "true; }` }",
     "AM A.hashCode()\n"
     "AM A.equals(A)\n"
     "LCm A.hashCode(): now lands in A.hashCode() from java.lang.Object"},
    {"a hook of the JDK is no longer overridden",
     "class A extends LinkedHashMap<A, A> { `protected boolean removeEldestEntry(Map.Entry e) "
     "{ return true; }`` }",
     "DM A.removeEldestEntry(Map$Entry)\n"
     "LCm A.removeEldestEntry(Map$Entry): now lands in "
     "java.util.LinkedHashMap.removeEldestEntry(Map$Entry) from A"},
    {"a library stands between two classes of the project",
     "class A { ``public int hashCode() { return 1; }` } class Lib extends A {} class B "
     "extends Lib {}",
     "AM A.hashCode()\n"
     "LCm A.hashCode(): now lands in A.hashCode() from java.lang.Object\n"
     "LCm B.hashCode(): now lands in A.hashCode() from java.lang.Object"},
    {"another superclass moves what it declares",
     "class LibOne { int n; void f() {} void g() {} } class LibTwo { int n; void f() {} void "
     "h() {} } class A extends `LibOne`LibTwo` {} class B extends A { void f() {} }",
     "CD A: supertypes\n"
     "CM A.<init>()\n"
     "LCf A.n: now lands in LibTwo.n from LibOne\n"
     "LCf B.n: now lands in LibTwo.n from LibOne\n"
     "LCm A.f(): now lands in LibTwo.f() from LibOne\n"
     "LCm A.g(): now lands nowhere from LibOne\n"
     "LCm B.g(): now lands nowhere from LibOne"},
    {"an empty class in between moves nothing",
     "class A { void f() {} } class Mid extends A {} class B extends `Mid`A` {}",
     "CD B: supertypes\n"
     "CM B.<init>()"},
    {"a field is hidden, unless its type differs",
     "class A { int n, m; } class B extends A { ``int n; long m;` } class C extends B {}",
     "AF B.n\n"
     "AF B.m\n"
     "LCf B.n: now lands in B.n from A\n"
     "LCf C.n: now lands in B.n from A"},
    {"an interface's field comes before a superclass's",
     "interface I { ``int N = 1;` } class A { static int N; } class B extends A implements I "
     "{}",
     "AF I.N\n"
     "LCf B.N: now lands in I.N from A"},
    {"a field is pulled up", "class A { ``int n;` } class B extends A { `int n;`` }",
     "AF A.n\n"
     "DF B.n\n"
     "LCf B.n: now lands in A.n from B"},
    {"a missing superclass may declare anything",
     "class Missing {} class A extends Missing { ``int n; void f() {}` `void g() {}`` }",
     "AF A.n\n"
     "AM A.f()\n"
     "DM A.g()\n"
     "LCf A.n: now lands in A.n from ?\n"
     "LCm A.f(): now lands in A.f() from ?\n"
     "LCm A.g(): may now land in a missing supertype from A"},
    {"but no lambda, and nothing that a nearer class declares",
     "class Missing {} class A extends Missing { void f() {} } class B extends A { ``void f() "
     "{}` Runnable g() { return `null`() -> {}`; } }",
     "AM B.f()\n"
     "AM B.lambda$g$0()\n"
     "CM B.g()\n"
     "LCm B.f(): now lands in B.f() from A"},
    {"a missing supertype is exchanged",
     "interface MissingOne {} interface MissingTwo {} class A implements "
     "`MissingOne`MissingTwo` {}",
     "CD A: supertypes\n"
     "LCm A: a missing supertype came or went from ?"},
};

int main(void) {
  return cases_run("landings", (Cases){landings, COUNT_OF(landings), .flags = {"-g", "-g"}});
}
