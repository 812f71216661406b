// What a proof says besides its verdict, the budget, and the memory of proofs.
#include <stdio.h>
#include <string.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "classfile/raw_code.h"
#include "prove/cases.h"

static const Winnow__Proof *prove_with(const Subject *subject, ProverOptions options) {
  return cases_prove(subject, cases_pair(subject, NULL), options);
}

static void check_budget(const Subject *subject) {
  const Winnow__Proof *ample = prove_with(subject, (ProverOptions){0});
  assert_string_equal(cases_verdict(subject, ample), PROVED);
  assert_int_equal(prove_with(subject, (ProverOptions){0})->steps, ample->steps);
  const Winnow__Proof *enough =
      prove_with(subject, (ProverOptions){.step_budget = 2 * ample->steps});
  assert_string_equal(cases_verdict(subject, enough), PROVED);
  for (uint64_t budget = 1; budget < ample->steps; budget *= 2) {
    const Winnow__Proof *cut = prove_with(subject, (ProverOptions){.step_budget = budget});
    assert_string_equal(cases_verdict(subject, cut), UNPROVED);
    assert_contains(cut->cause, "budget");
  }
}

static const Winnow__Edge *find_edge(const Winnow__Proof *proof, Side side, uint32_t from,
                                     uint32_t to) {
  for (size_t i = 0; i < proof->n_edges; i++) {
    const Winnow__Edge *edge = proof->edges[i];
    if (edge->is_new == (side == SIDE_NEW) && edge->from->line == from && edge->to->line == to)
      return edge;
  }
  return NULL;
}

static void check_edges(const Subject *subject) {
  assert_int_equal(prove_with(subject, (ProverOptions){0})->n_edges, 0);
  const Winnow__Proof *proof = prove_with(subject, (ProverOptions){.keep_edges = true});
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    const Winnow__Edge *kept = find_edge(proof, side, 1, 2);
    const Winnow__Edge *changed = find_edge(proof, side, 1, 3);
    assert_true(kept && kept->matched && !kept->unmatched);
    assert_true(changed && changed->unmatched && !changed->matched);
  }
  assert_int_equal(proof->n_divergences, 1);
  assert_string_equal(proof->divergences[0]->text, "A.java:3 old calls h(), new returns");
  assert_int_equal(proof->divergences[0]->new_place->line, 3);
}

static bool has_suffix(char *const *names, size_t count, const char *suffix) {
  for (size_t i = 0; i < count; i++)
    if (text_ends_with(names[i], suffix))
      return true;
  return false;
}

static void check_assumptions(const Subject *subject) {
  const Winnow__Proof *proof = prove_with(subject, (ProverOptions){0});
  assert_string_equal(cases_verdict(subject, proof), PROVED);
  assert_true(has_suffix(proof->stable_fields, proof->n_stable_fields, "/A.k"));
  assert_true(has_suffix(proof->inlined_classes, proof->n_inlined_classes, "/B"));
  assert_int_equal(proof->n_matched_calls, 1);
  assert_string_equal(proof->matched_calls[0]->caller->name, "f");
  assert_string_equal(proof->matched_calls[0]->callee, "g()V");
}

// No javac emits subroutines any more, so a `goto` is overwritten.
static void check_subroutine(const Subject *subject) {
  enum { BIPUSH = 0x10, GOTO = 0xa7, JSR = 0xa8 };
  static const uint8_t JUMP[] = {BIPUSH, 77, GOTO};
  assert_string_equal(cases_verdict(subject, prove_with(subject, (ProverOptions){0})), PROVED);
  const char *path =
      text_format(subject->arena, "%s/%s/A.class", subject->classes[SIDE_OLD], subject->package);
  Bytes bytes;
  Error err;
  assert_true(file_read(path, subject->arena, &bytes, &err));
  const uint8_t *jump = memmem(bytes.data, bytes.size, JUMP, sizeof JUMP);
  assert_non_null(jump);
  FILE *file = fopen(path, "r+b");
  assert_non_null(file);
  assert_int_equal(fseek(file, jump + 2 - bytes.data, SEEK_SET), 0);
  assert_int_equal(fputc(JSR, file), JSR);
  assert_int_equal(fclose(file), 0);
  assert_string_equal(cases_verdict(subject, prove_with(subject, (ProverOptions){0})), UNPROVED);
}

typedef struct Notebook {
  Arena *arena;
  Table pages;
  size_t writes;
} Notebook;

static Bytes recall(void *context, Digest key, Arena *arena) {
  const TableEntry *page = table_find(&((Notebook *)context)->pages, digest_bytes(&key));
  const Bytes *value = page ? page->value : NULL;
  return value ? bytes_copy(arena, value->data, value->size) : (Bytes){0};
}

static void remember(void *context, Digest key, Bytes value) {
  Notebook *notebook = context;
  Bytes copy = bytes_copy(notebook->arena, value.data, value.size);
  table_enter(notebook->arena, &notebook->pages, digest_bytes(&key))->value =
      arena_copy(notebook->arena, &copy, sizeof copy);
  notebook->writes++;
}

// Proves with the class B as it was, and then with all as it is. If the verdict stays, B is of no
// concern and the second answer must come from memory.
static void check_memory(const Subject *subject) {
  Notebook notebook = {.arena = subject->arena};
  ProofMemory memory = {.context = &notebook, .recall = recall, .remember = remember};
  ProverOptions options = {.memory = &memory};
  const Winnow__Proof *first = cases_prove(subject, cases_pair(subject, "B"), options);
  assert_string_equal(cases_verdict(subject, first), PROVED);
  const Winnow__Proof *again = cases_prove(subject, cases_pair(subject, "B"), options);
  assert_int_equal(notebook.writes, 1);
  assert_true(
      bytes_equal(message_pack(subject->arena, first), message_pack(subject->arena, again)));

  assert_string_equal(cases_verdict(subject, prove_with(subject, options)),
                      subject->item->expected);
  assert_int_equal(notebook.writes, text_equal(subject->item->expected, PROVED) ? 1 : 2);
}

static void check_memory_keys(const Subject *subject) {
  Notebook notebook = {.arena = subject->arena};
  ProofMemory memory = {.context = &notebook, .recall = recall, .remember = remember};
  prove_with(subject, (ProverOptions){.memory = &memory, .step_budget = 1});
  const Winnow__Proof *proof = prove_with(subject, (ProverOptions){.memory = &memory});
  assert_string_equal(cases_verdict(subject, proof), PROVED);
  assert_true(prove_with(subject, (ProverOptions){.memory = &memory, .keep_edges = true})->n_edges);

  size_t writes = notebook.writes;
  memory.libraries = digest_of(bytes_of_text("another JDK"));
  prove_with(subject, (ProverOptions){.memory = &memory});
  assert_int_equal(notebook.writes, writes + 1);

  TABLE_EACH (page, notebook.pages)
    *(Bytes *)page->value = bytes_of_text("damaged");
  proof = prove_with(subject, (ProverOptions){.memory = &memory});
  assert_string_equal(cases_verdict(subject, proof), PROVED);
}

static bool has_gone(void *context) {
  (void)context;
  return true;
}

// The client goes just as the proof begins.
static Bytes recall_and_cancel(void *context, Digest key, Arena *arena) {
  cancel_watch(has_gone, NULL);
  return recall(context, key, arena);
}

static void check_cancelling(const Subject *subject) {
  Notebook notebook = {.arena = subject->arena};
  ProofMemory memory = {.context = &notebook, .recall = recall_and_cancel, .remember = remember};
  const Pairing *pairing = cases_pair(subject, NULL);
  const Member *old = cases_member(subject, pairing_program(pairing, SIDE_OLD), "A.f");
  const Member *new = pairing_member(pairing, SIDE_OLD, old);
  Prover *prover = prover_new(mapping_new(pairing, NULL, 0, subject->arena),
                              (ProverOptions){.memory = &memory}, subject->arena);
  const Winnow__Proof *cancelled = prove(prover, old, new);
  cancel_watch(NULL, NULL);
  assert_string_equal(cases_verdict(subject, cancelled), UNPROVED);
  assert_contains(cancelled->cause, "cancelled");
  assert_int_equal(notebook.writes, 0);
  memory.recall = recall;
  assert_string_equal(cases_verdict(subject, prove(prover, old, new)), PROVED);
}

static const Winnow__Proof *prove_with_locals(const Subject *subject, unsigned count) {
  const Pairing *pairing = cases_pair(subject, NULL);
  const Member *old = cases_member(subject, pairing_program(pairing, SIDE_OLD), "A.f");
  uint8_t *max_locals = (uint8_t *)old->code->content.data + 2;
  max_locals[0] = (uint8_t)(count >> 8);
  max_locals[1] = (uint8_t)count;
  return cases_prove(subject, pairing, (ProverOptions){0});
}

static void check_frame_size(const Subject *subject) {
  const Winnow__Proof *large = prove_with_locals(subject, 2000);
  assert_string_equal(cases_verdict(subject, large), PROVED);
  assert_true(large->steps > prove_with_locals(subject, 10)->steps);
  assert_contains(prove_with_locals(subject, 65535)->cause, "too large");
}

static const char FRAME[] = "class A { static native void g(); static native void h(); CASE }";

static const char LOOP[] = "void f(int n) { for (int i = 0; `i < n`n > i`; i++) if (i > 3) g(); }";

static const Case CASES[] = {
    {"the budget", LOOP, NULL, NULL},
    {"edges", "void f(boolean a) { if (a) {\ng(); return; }\n`h();`` }", NULL, NULL},
    {"assumptions",
     "final int k = hashCode(); int f() { `g(); return k + B.one();`int a = k; g(); return a + 1;` } } class B { static int one() { return 1; }",
     NULL, NULL},
    {"a subroutine", "int f(boolean a) { return `a ? 77 : 78`!a ? 78 : 77`; }", NULL, NULL},
    {"the keys of memory", LOOP, NULL, NULL},
    {"cancelling", LOOP, NULL, NULL},
    {"the size of frames", LOOP, NULL, NULL},
};

static void (*const CHECKS[COUNT_OF(CASES)])(const Subject *) = {
    check_budget,      check_edges,      check_assumptions, check_subroutine,
    check_memory_keys, check_cancelling, check_frame_size};

static void check_own(const Subject *subject) {
  CHECKS[subject->item - CASES](subject);
}

static const Case REMEMBERED[] = {
    {"an unrelated class changes",
     "class A { int f() { return `1`C.k()`; } } class C { static int k() { return 1; } } "
     "class B { ``int x;` }",
     PROVED, NULL},
    {"an inlined callee changes",
     "class A { int f() { return `1`B.k()`; } } class B { static int k() { return `1`2`; } }",
     DIVERGES(1), NULL},
    {"its superclass gains an initialiser",
     "class A { int f() { return `1`C.k()`; } } "
     "class C extends B { static int k() { return 1; } } class B { ``static { System.gc(); }` }",
     DIVERGES(1), NULL},
    {"a field turns volatile",
     "class A extends B { int f() { `return x + x;`int a = x; return a + a;` } } "
     "class B { ``volatile` int x; }",
     DIVERGES(1), NULL},
    {"a new subclass overrides the callee",
     "class A { ``int k() { return 1; }` int f() { return `1`k()`; } } "
     "``class B extends A { int k() { return 2; } }`",
     "diverging 1/B", NULL},
    {"a subclass comes to override it",
     "class A { ``int k() { return 1; }` int f() { return `1`k()`; } } "
     "class C extends A {} class B extends C { ``int k() { return 2; }` }",
     "diverging 1/B", NULL},
    {"a class leaves a hierarchy",
     "class A { int f(C c) { return c != null `&& c instanceof D`` ? 1 : 0; } } "
     "class C extends B {} class B `implements D`` {} interface D {}",
     DIVERGES(1), NULL},
};

int main(void) {
  return cases_run("prover", (Cases){CASES_OF(CASES), .frame = FRAME, .check = check_own}) +
         cases_run("memory", (Cases){CASES_OF(REMEMBERED), .check = check_memory});
}
