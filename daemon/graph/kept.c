#include "graph/kept.h"

#include "base/text.h"
#include "graph/calls.h"
#include "graph/idioms.h"

// How one span dealt with libraries. The sets are of methods.
typedef struct Dealings {
  Bitset ran, calls_library, was_called_back;
} Dealings;

// A method that its caller does not name was called by something in between.
static bool is_callback(const Ledger *ledger, const Winnow__Fact *fact, const Dealings *dealings) {
  return fact->kind == FACT(CALL) && bitset_has(&dealings->calls_library, fact->method) &&
         !idiom_calls_by_name(ledger->methods.items[fact->method].code,
                              ledger->methods.items[fact->callee].member);
}

static Dealings find_dealings(const Ledger *ledger, const Part *span, Arena *scratch) {
  Dealings dealings = {0};
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const Winnow__Fact *fact = ledger->facts.items[index].message;
    if (fact->kind == FACT(BLOCK))
      bitset_add(scratch, &dealings.ran, fact->method);
    if (fact->kind == FACT(LIBRARY_CALL) && fact->method)
      bitset_add(scratch, &dealings.calls_library, fact->method);
  }
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const Winnow__Fact *fact = ledger->facts.items[index].message;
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
    LIST_EACH (number, ledger->methods.items[caller].callbacks) {
      const KnownMethod *callback = &ledger->methods.items[*number];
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
    Part *kept = ledger->methods.items[twin->number].kept;
    if (kept && text_equal(idiom_result(twin->member), idiom_result(idle->member)))
      serve(ledger, span, maker, kept);
  }
}

static void serve_makers(Ledger *ledger, Part *span, const Dealings *dealings) {
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    uint32_t maker = ledger->facts.items[index].message->method;
    LIST_EACH (lambda, ledger->facts.items[index].lambdas) {
      Part *kept = ledger->methods.items[(*lambda)->number].kept;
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
    if (ledger->methods.items[method].caches_in_library)
      serve(ledger, span, method, ledger->methods.items[method].kept);
  if (bitset_next(&dealings.calls_library, 0) != BITSET_END) {
    serve_callers(ledger, span, &dealings);
    serve_makers(ledger, span, &dealings);
  }
  arena_free(scratch);
}

static void note_callback(Ledger *ledger, const Winnow__Fact *call) {
  IdList *callbacks = &ledger->methods.items[call->method].callbacks;
  LIST_EACH (known, *callbacks)
    if (*known == call->callee)
      return;
  LIST_PUSH(ledger->arena, callbacks, call->callee);
}

static void put_aside(const Calls *calls, uint32_t root) {
  Ledger *ledger = calls->ledger;
  KnownMethod *method = &ledger->methods.items[root];
  calls_add_tree(calls, calls_tree(calls, root), "a library's cache", &method->kept);
}

void kept_find(Ledger *ledger, const Part *span) {
  Arena *scratch = arena_new();
  Dealings dealings = find_dealings(ledger, span, scratch);
  Bitset roots = {0};
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const Winnow__Fact *fact = ledger->facts.items[index].message;
    if (is_callback(ledger, fact, &dealings)) {
      note_callback(ledger, fact);
      bitset_add(scratch, &roots, fact->callee);
    }
    if (ledger->methods.items[fact->method].caches_in_library)
      bitset_add(scratch, &roots, fact->method);
  }
  if (bitset_next(&roots, 0) != BITSET_END) {
    Calls calls = calls_index(ledger, span, scratch);
    BITSET_EACH (root, &roots)
      put_aside(&calls, root);
  }
  arena_free(scratch);
}
