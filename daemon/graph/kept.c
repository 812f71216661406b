#include "graph/kept.h"

#include "base/text.h"
#include "graph/calls.h"
#include "graph/idioms.h"

// How one span dealt with libraries. The sets are of methods.
typedef struct Dealings {
  Bitset ran, calls_library, was_called_back;
} Dealings;

// A method that its caller does not name was called by something in between.
static bool is_callback(const Ledger *ledger, const KnownFact *fact, const Dealings *dealings) {
  return fact->kind == FACT(CALL) && bitset_has(&dealings->calls_library, fact->method) &&
         !idiom_calls_by_name(ledger_code(ledger, fact->method),
                              ledger_known(ledger, fact->callee)->member);
}

static Dealings find_dealings(const Ledger *ledger, const Part *span, Arena *scratch) {
  Dealings dealings = {0};
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const KnownFact *fact = ledger_fact(ledger, index);
    if (fact->kind == FACT(BLOCK))
      bitset_add(scratch, &dealings.ran, fact->method);
    if (fact->kind == FACT(LIBRARY_CALL) && fact->method)
      bitset_add(scratch, &dealings.calls_library, fact->method);
  }
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const KnownFact *fact = ledger_fact(ledger, index);
    if (is_callback(ledger, fact, &dealings))
      bitset_add(scratch, &dealings.was_called_back, fact->method);
  }
  return dealings;
}

static bool is_silent(const Dealings *dealings, uint32_t method) {
  return bitset_has(&dealings->calls_library, method) &&
         !bitset_has(&dealings->was_called_back, method);
}

static bool yields_object(const Member *method) {
  const char *result = idiom_result(method);
  return *result == 'L' || *result == '[';
}

static void serve(Ledger *ledger, Part *span, uint32_t method, Part *tree) {
  if (tree)
    LIST_PUSH(ledger->arena, &span->served, (Served){method, tree});
}

static void serve_callers(Ledger *ledger, Part *span, const Dealings *dealings) {
  BITSET_EACH (caller, &dealings->calls_library) {
    LIST_EACH (number, ledger_known(ledger, caller)->callbacks) {
      const KnownMethod *callback = ledger_known(ledger, *number);
      if (is_silent(dealings, caller) ||
          (bitset_has(&dealings->ran, *number) && yields_object(callback->member)))
        serve(ledger, span, caller, callback->kept);
    }
  }
}

// A lambda that was never a callback may have a twin elsewhere, known only by its result's type.
static void serve_twins(Ledger *ledger, Part *span, uint32_t maker, const Lambda *idle) {
  TABLE_EACH (entry, ledger->lambdas) {
    const Lambda *twin = entry->value;
    Part *kept = ledger_known(ledger, twin->number)->kept;
    if (kept && text_equal(idiom_result(twin->member), idiom_result(idle->member)))
      serve(ledger, span, maker, kept);
  }
}

static void serve_makers(Ledger *ledger, Part *span, const Dealings *dealings) {
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    uint32_t maker = ledger_fact(ledger, index)->method;
    LIST_EACH (lambda, *ledger_fact(ledger, index)->lambdas) {
      Part *kept = ledger_known(ledger, (*lambda)->number)->kept;
      if (bitset_has(&dealings->ran, (*lambda)->number))
        continue;
      serve(ledger, span, maker, kept);
      if (!kept && is_silent(dealings, maker) && !text_equal(idiom_result((*lambda)->member), "V"))
        serve_twins(ledger, span, maker, *lambda);
    }
  }
}

void kept_serve(Ledger *ledger, Part *span) {
  Arena *scratch = arena_new();
  Dealings dealings = find_dealings(ledger, span, scratch);
  span->served.count = 0;
  BITSET_EACH (method, &dealings.ran)
    if (ledger_known(ledger, method)->caches_in_library)
      serve(ledger, span, method, ledger_known(ledger, method)->kept);
  if (bitset_next(&dealings.calls_library, 0) != BITSET_END) {
    serve_callers(ledger, span, &dealings);
    serve_makers(ledger, span, &dealings);
  }
  arena_free(scratch);
}

static void note_callback(Ledger *ledger, const KnownFact *call) {
  IdList *callbacks = &ledger_known(ledger, call->method)->callbacks;
  LIST_EACH (known, *callbacks)
    if (*known == call->callee)
      return;
  LIST_PUSH(ledger->arena, callbacks, call->callee);
}

static void put_aside(const Calls *calls, uint32_t root) {
  Ledger *ledger = calls->ledger;
  KnownMethod *method = ledger_known(ledger, root);
  calls_add_tree(calls, calls_tree(calls, root), "a library's cache", &method->kept);
}

void kept_find(Ledger *ledger, const Part *span) {
  Arena *scratch = arena_new();
  Dealings dealings = find_dealings(ledger, span, scratch);
  Bitset roots = {0};
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const KnownFact *fact = ledger_fact(ledger, index);
    if (is_callback(ledger, fact, &dealings)) {
      note_callback(ledger, fact);
      bitset_add(scratch, &roots, fact->callee);
    }
    if (ledger_known(ledger, fact->method)->caches_in_library)
      bitset_add(scratch, &roots, fact->method);
  }
  if (bitset_next(&roots, 0) != BITSET_END) {
    Calls calls = calls_index(ledger, span, scratch);
    BITSET_EACH (root, &roots)
      put_aside(&calls, root);
  }
  arena_free(scratch);
}
