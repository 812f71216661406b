// Proofs under a mapping. A case expects the old methods that its proposals touch, each marked `!`
// unless it is proved, or `-` if it has no counterpart.
#include "base/file.h"
#include "base/text.h"
#include "prove/proposals.h"

static const Case CASES[] = {
    {"a method and its caller",
     "class A { int `f`g`() { return 1; } int h() { return `f`g`(); } void idle() {} }", "A.f A.h",
     "A.f>A.g"},
    {"renamed and changed",
     "class A { int `f() { return 1; }`g() { return 2; }` int h() { return `f`g`(); } }",
     "A.f! A.h", "A.f>A.g"},
    {"recursion", "class A { static int `f`g`(int n) { return n < 1 ? 0 : n + `f`g`(n - 1); } }",
     "A.f", "A.f>A.g"},
    {"a refused proposal touches nothing", "class A { `int x`long y`; long h() { return `x`y`; } }",
     "", "A.x>A.y"},
    {"a displaced method",
     "class A { `int f() { return 1; } int g() { return 2; }`int g() { return 1; "
     "}` int h() { return g(); } }",
     "A.f A.g- A.h!", "A.f>A.g"},
    {"fields swapped but in one method",
     "class A { int x, y; int f() { return `x - y`y - x`; } int h() { return x; } }", "A.f A.h!",
     "A.x>A.y A.y>A.x"},
    {"a renamed field hides another",
     "class A { int y; } class B extends A { int `x`y`; int f() { return `x`y`; } "
     "int h() { return y; } }",
     "B.f B.h!", "B.x>B.y"},
    {"fields pulled up",
     "class A { ``int x;` } class B extends A { `int x;`` int f() { return ++x; } } "
     "class C extends A { `int x;`` int f() { return --x; } }",
     "B.f C.f", "B.x>A.x C.x>A.x"},
    {"a field and its writer pushed down",
     "class A { `int x; void f() { x++; }`` } class B extends A { ``int x; "
     "void f() { x++; }` void h() { f(); } }",
     "A.f B.h", "A.x>B.x A.f>B.f"},
    {"super is a level higher",
     "class A { int w() { return 1; } } class B extends A { int w() { return 2; } "
     "``int f() { return super.w(); }` } class C extends B { `int f() { return super.w(); }`` }",
     "C.f!", "C.f>B.f"},
    {"moved behind an initialiser",
     "class A { `static native void n(); static void f() { n(); "
     "}`static native void n();` static void h() { `f`B.f`(); } } "
     "class B { static { System.gc(); } ``static void f() { A.n(); }` }",
     "A.f A.h!", "A.f>B.f"},
    {"a class and all that name it",
     "class `A`B` extends Error {} class C { `A`B` a; Object make() { return new `A`B`(); "
     "} Object read() { return a; } Object grid() { return new `A`B`[1][1]; } "
     "boolean test(Object o) { return o instanceof `A`B`; } void take(`A`B` p) {} "
     "void guard(Runnable r) { try { r.run(); } catch (`A`B` e) {} } void idle() {} }",
     "A.<init> C.grid C.guard C.make C.read C.take C.test", "A>B"},
    {"a field of a renamed class turns volatile",
     "class `A {`B { volatile` int x; int f() { return x; } }", "A.<init> A.f!", "A>B"},
    {"classes swapped but in one method",
     "class A {} class B {} class C { Object f() { return new `A`B`(); } "
     "Object h() { return new A(); } }",
     "A.<init> B.<init> C.f C.h!", "A>B B>A"},
    {"a lambda's method",
     "interface I { int `f`g`(); } class A { I make(int n) { return () -> n; } "
     "int call(I i) { return i.`f`g`(); } }",
     "A.call A.make I.f", "I.f>I.g"},
};

static const char *mark_of(const Mapping *mapping, const Member *old, Arena *arena) {
  const Member *new = mapping_member(mapping, SIDE_OLD, old);
  if (!new)
    return "-";
  Prover *prover = prover_new(mapping, (ProverOptions){0}, arena);
  return !old->code || prove(prover, old, new)->verdict == PROOF(PRESERVING) ? "" : "!";
}

static void check_touched(const Subject *subject) {
  Arena *arena = subject->arena;
  ProposalList proposals;
  const Mapping *mapping = proposals_map(subject, &proposals);
  TextList touched = {0};
  TABLE_EACH (slot, mapping_program(mapping, SIDE_OLD)->entries)
    LIST_EACH (method, ((const ProgramEntry *)slot->value)->class->methods)
      if (mapping_touches(mapping, method))
        LIST_PUSH(arena, &touched,
                  text_format(arena, "%s.%s%s", path_name(method->owner->name), method->name,
                              mark_of(mapping, method, arena)));
  text_list_sort(&touched);
  Buffer out = {.arena = arena};
  LIST_EACH (name, touched)
    buffer_format(&out, "%s%s", out.size ? " " : "", *name);
  assert_string_equal(buffer_text(&out), subject->item->expected);

  const Mapping *plain = mapping_new(cases_pair(subject, NULL), NULL, 0, arena);
  assert_int_equal(mapping_hash(mapping) == mapping_hash(plain), touched.count == 0);
}

int main(void) {
  return cases_run("mapped proofs", (Cases){CASES_OF(CASES), .check = check_touched});
}
