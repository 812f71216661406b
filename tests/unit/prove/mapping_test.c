// Which proposals stand. A case's input lists them as OLD>NEW, and it expects for each its refusal
// or "stands".
#include "base/text.h"
#include "prove/proposals.h"

#define STANDS "stands"
#define BOTH_STAND "stands; stands"
#define ASTRAY "a call would land on another method"
#define BOTH_ASTRAY ASTRAY "; " ASTRAY
#define ALL_ASTRAY BOTH_ASTRAY "; " ASTRAY

static const Case CASES[] = {
    {"a renamed method", "class A { void `f`g`() {} }", STANDS, "A.f>A.g"},
    {"a field is no method", "class A { `int f;`int g() { return 0; }` }",
     "they are members of different kinds", "A.f>A.g"},
    {"a constructor is no method", "class A { `A`void g`() {} }",
     "they are members of different kinds", "A.<init>>A.g"},
    {"a class is no member", "class A { void g() {} }", "only one is a member", "A>A.g"},
    {"a library's class", "class A {} class Lib {}", "it is not about the project's classes",
     "A>Lib"},
    {"made static", "class A { `void f`static void g`() {} }", "their modifiers differ", "A.f>A.g"},
    {"made volatile", "class A { `int x`volatile int y`; }", "their modifiers differ", "A.x>A.y"},
    {"made transient", "class A { `int x`transient int y`; }", "their modifiers differ", "A.x>A.y"},
    {"made abstract", "abstract class A { `void f() {}`abstract void g();` }",
     "their modifiers differ", "A.f>A.g"},
    {"native", "class A { native void `f`g`(); }", "a native method is bound by its name",
     "A.f>A.g"},
    {"an annotation's element", "@interface A { int `f`g`(); }",
     "an annotation's elements are found by name", "A.f>A.g"},
    {"other reference types",
     "class A { `List<A> f(int[] a)`Object f(Object a)` { return null; } }", STANDS, "A.f>A.f"},
    {"a wider field", "class A { `short x`int y`; }", "their types differ", "A.x>A.y"},
    {"a wider parameter", "class A { void f(`int`long` a) {} }", "their types differ", "A.f>A.f"},
    {"one more parameter", "class A { void f(int a``, int b`) {} }", "their types differ",
     "A.f>A.f"},
    {"one parameter fewer", "class A { void f(int a`, int b``) {} }", "their types differ",
     "A.f>A.f"},
    {"another result", "class A { `char`int` f() { return 0; } }", "their types differ", "A.f>A.f"},

    {"one to two", "class A { `int x;`int y, z;` }", "stands; the old one is mapped already",
     "A.x>A.y A.x>A.z"},
    {"two fields to one", "class A { `int x, y;`int z;` }", "stands; the new one is mapped already",
     "A.x>A.z A.y>A.z"},
    {"two classes to one", "`class A {} class B {}`class C {}`",
     "stands; the new one is mapped already", "A>C B>C"},
    {"siblings' fields pulled up",
     "class A { ``int x;` } class B extends A { `int x;`` } class C extends A { `int x;`` }",
     BOTH_STAND, "B.x>A.x C.x>A.x"},
    {"a field and the one that it hides pulled up",
     "class A { ``int x;` } class B extends A { `int x;`` } class C extends B { `int x;`` }",
     "stands; the new one is mapped already", "B.x>A.x C.x>A.x"},
    {"siblings' static fields pulled up",
     "class A { ``static int x;` } class B extends A { `static int x;`` } "
     "class C extends A { `static int x;`` }",
     "stands; the new one is mapped already", "B.x>A.x C.x>A.x"},
    {"a field pushed down", "class A { `int x;`` } class B extends A { ``int x;` }", STANDS,
     "A.x>B.x"},
    {"a field moved to a new superclass", "``class B { int x; }` class A `{ int x; }`extends B {}`",
     STANDS, "A.x>B.x"},
    {"a field moved to a stranger", "class A { `int x;`` } class B { ``int x;` }",
     "it moves to objects of another kind", "A.x>B.x"},
    {"a constructor pulled up", "class A {} class B extends A {}",
     "an initialiser belongs to its class", "B.<init>>A.<init>"},

    {"a static field moved", "class A { `static int x;`` } class B { ``static int x;` }", STANDS,
     "A.x>B.x"},
    {"moved behind an initialiser",
     "class A { `static int x;`` } class B { ``static int x;` static { System.gc(); } }",
     "other static initialisers guard it", "A.x>B.x"},
    {"moved from behind an initialiser",
     "class A { `static int x;`` static { System.gc(); } } class B { ``static int x;` }",
     "other static initialisers guard it", "A.x>B.x"},
    {"moved between two initialisers",
     "class A { `static int x;`` static { System.gc(); } } "
     "class B { ``static int x;` static { System.gc(); } }",
     "other static initialisers guard it", "A.x>B.x"},
    {"moved behind the same initialiser",
     "class A { `static int x;`` static { System.gc(); } } "
     "class B extends A { ``static int x;` }",
     STANDS, "A.x>B.x"},
    {"moved below an idle interface",
     "interface I { Object O = new Object(); } class A { `static int x;`` } "
     "class B implements I { ``static int x;` }",
     STANDS, "A.x>B.x"},
    {"moved below an interface that is initialised",
     "interface I { Object O = new Object(); default void d() {} } "
     "class A { `static int x;`` } class B implements I { ``static int x;` }",
     "other static initialisers guard it", "A.x>B.x"},
    {"moved below a missing class",
     "class Missing {} class A { `static int x;`` } class B extends Missing { ``static int x;` }",
     "other static initialisers guard it", "A.x>B.x"},
    {"another constant", "class A { static final int `X = 1`Y = 2`; }",
     "their initial values differ", "A.X>A.Y"},
    {"a static method moved", "class A { `static void f() {}`` } class B { ``static void f() {}` }",
     STANDS, "A.f>B.f"},
    {"moved with its monitor",
     "class A { `static synchronized void f() {}`` } "
     "class B { ``static synchronized void f() {}` }",
     "it would hold another class's monitor", "A.f>B.f"},

    {"a renamed class", "class `A`B` implements Runnable { public void run() {} }", STANDS, "A>B"},
    {"a class becomes an interface", "`abstract class A`interface B` {}",
     "they are classes of different kinds", "A>B"},
    {"it has native code", "class `A`B` { native void f(); }", "native code may know it by name",
     "A>B"},
    {"a field that native code may read", "class A { int `x`y`; native void f(); }",
     "native code may know it by name", "A.x>A.y"},
    {"it gains an initialiser", "class `A {`B { static { System.gc(); }` }",
     "only one has a static initialiser", "A>B"},
    {"it gains an interface", "class `A`B implements Cloneable` {}", "their supertypes differ",
     "A>B"},
    {"it has another interface", "class `A implements RandomAccess`B implements Cloneable` {}",
     "their supertypes differ", "A>B"},
    {"renamed with its superclass", "class `A`B` {} class `C extends A`D extends B` {}", BOTH_STAND,
     "C>D A>B"},
    {"one refusal leads to another",
     "class `A`B implements Cloneable` {} class `C extends A`D extends B` {}",
     "their supertypes differ; their supertypes differ", "C>D A>B"},
    {"a subclass stays behind", "class A {} ``class B {}` class C extends A {}",
     "their subtypes differ", "A>B"},
    {"it gains a subclass", "`class A {}`` class B {} class C extends B {}",
     "their subtypes differ", "A>B"},
    {"it gains an override", "class `A {`B { public int hashCode() { return 1; }` }", ASTRAY,
     "A>B"},
    {"it loses an override", "class `A { public int hashCode() { return 1; }`B {` }", ASTRAY,
     "A>B"},
    {"moved with a public override",
     "public class A { public void f() {} } `class B extends A { public void f() {} }``\n"
     "// sub/B.java\n"
     "``class B extends PKG.A { public void f() {} }`",
     STANDS, "B>sub/B"},
    {"moved out of a package-private override",
     "public class A { void f() {} } `class B extends A { void f() {} }``\n"
     "// sub/B.java\n"
     "``class B extends PKG.A { void f() {} }`",
     ASTRAY, "B>sub/B"},
    {"moved into a package-private override",
     "public class A { void f() {} } ``class B extends A { void f() {} }`\n"
     "// sub/B.java\n"
     "`class B extends PKG.A { void f() {} }``",
     ASTRAY, "sub/B>B"},
    {"an override follows its parameter's class",
     "class `A`B` {} class C { void f(`A`B` a) {} } class D extends C { void f(`A`B` a) {} }",
     STANDS, "A>B"},
    {"an override keeps its parameter's class",
     "class A {} ``class B {}` class C { void f(`A`B` a) {} } "
     "class D extends C { void f(A a) {} }",
     ASTRAY, "A>B"},

    {"renamed with its override",
     "class A { void `f`g`() {} } class B extends A { void `f`g`() {} }", BOTH_STAND,
     "A.f>A.g B.f>B.g"},
    {"renamed without its override",
     "class A { void `f`g`() {} } class B extends A { void f() {} }", ASTRAY, "A.f>A.g"},
    {"an override renamed alone", "class A { void f() {} } class B extends A { void `f`g`() {} }",
     ASTRAY, "B.f>B.g"},
    {"renamed into an override", "class A { void g() {} } class B extends A { void `f`g`() {} }",
     ASTRAY, "B.f>B.g"},
    {"renamed to be overridden", "class A { void `f`g`() {} } class B extends A { void g() {} }",
     ASTRAY, "A.f>A.g"},
    {"private, and renamed like a subclass's",
     "class A { private void `f`g`() {} } class B extends A { void g() {} }", STANDS, "A.f>A.g"},
    {"no longer private, and overridden",
     "class A { `private void f`void g`() {} } class B extends A { void g() {} }", ASTRAY,
     "A.f>A.g"},
    {"renamed into Object's method", "class A { public int `f`hashCode`() { return 1; } }", ASTRAY,
     "A.f>A.hashCode"},
    {"renamed out of a library's method",
     "class Lib { void f() {} } class A extends Lib { void `f`g`() {} }", ASTRAY, "A.f>A.g"},
    {"it served a subclass's interface",
     "interface Lib { default void f() {} } class A { public void `f`g`() {} } "
     "class B extends A implements Lib {}",
     ASTRAY, "A.f>A.g"},
    {"below a missing class", "class Missing {} class A extends Missing { void `f`g`() {} }",
     ASTRAY, "A.f>A.g"},
    {"private below a missing class",
     "class Missing {} class A extends Missing { private void `f`g`() {} }", STANDS, "A.f>A.g"},
    {"an interface of lambdas", "interface A { void `f`g`(); }", STANDS, "A.f>A.g"},
    {"a default takes the lambdas' place",
     "interface A { void `f`g`(); } interface B extends A { ``default void g() {} void h();` }",
     ASTRAY, "A.f>A.g"},
    {"a call to a displaced method would run its namesake",
     "interface A { `void f();`` void g(); } "
     "class B implements A { public void `f`g`() {} public void `g`h`() {} }",
     ALL_ASTRAY, "A.f>A.g B.f>B.g B.g>B.h"},
    {"swapped methods", "class A { void f() {} void g() {} }", BOTH_STAND, "A.f>A.g A.g>A.f"},
    {"swapped above an override",
     "class A { void f() {} void g() {} } class B extends A { void f() {} }", BOTH_ASTRAY,
     "A.f>A.g A.g>A.f"},
    {"siblings' methods pulled up",
     "class A { ``void f() {}` } class B extends A { `void f() {}`` } "
     "class C extends A { `void f() {}`` }",
     BOTH_STAND, "B.f>A.f C.f>A.f"},
    {"pulled up to a sibling",
     "class A { void f() {} } class B extends A { ``void f() {}` } "
     "class C extends B { `void f() {}`` } class D extends B {}",
     ASTRAY, "C.f>B.f"},
    {"a method pushed down",
     "class A { `void f() {}`` } class B extends A { ``void f() {}` } class C extends A {}", STANDS,
     "A.f>B.f"},
    {"pushed down past a default",
     "interface I { default void f() {} } class A implements I { `public void f() {}`` } "
     "class B extends A { ``public void f() {}` } class C extends A {}",
     ASTRAY, "A.f>B.f"},
    {"a class outlasts a wrong guess at its method",
     "class `A`B` { public int hashCode() { return 1; } int f() { return 2; } }",
     "stands; a call would land on another method", "A>B A.f>B.hashCode"},
};

static void check_refusals(const Subject *subject) {
  ProposalList proposals;
  proposals_map(subject, &proposals);
  Buffer out = {.arena = subject->arena};
  LIST_EACH (proposal, proposals)
    buffer_format(&out, "%s%s", out.size ? "; " : "",
                  proposal->refusal ? proposal->refusal : STANDS);
  assert_string_equal(buffer_text(&out), subject->item->expected);
}

int main(void) {
  return cases_run("mapping", (Cases){CASES_OF(CASES), .check = check_refusals});
}
