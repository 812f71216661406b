#include "graph/calls.h"

static MethodCalls *enter(Calls *calls, uint32_t method) {
  return SPARSE_AT(calls->scratch, &calls->by_method, MethodCalls, method);
}

Calls calls_index(Ledger *ledger, const Part *span, Arena *scratch) {
  Calls calls = {.ledger = ledger, .span = span, .scratch = scratch};
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const KnownFact *fact = ledger_fact(ledger, index);
    if (fact->kind == FACT(CALL)) {
      MethodCalls *callee = enter(&calls, fact->callee);
      LIST_PUSH(scratch, &callee->callers, index);
    }
    if (!fact->method)
      continue;
    MethodCalls *own = enter(&calls, fact->method);
    if (!own->facts.count)
      LIST_PUSH(scratch, &calls.methods, fact->method);
    LIST_PUSH(scratch, &own->facts, index);
    if (fact->kind == FACT(CALL))
      LIST_PUSH(scratch, &own->callees, fact->callee);
  }
  return calls;
}

const MethodCalls *calls_of(const Calls *calls, uint32_t method) {
  static const MethodCalls none;
  const MethodCalls *found = SPARSE_FIND(&calls->by_method, MethodCalls, method);
  return found ? found : &none;
}

const KnownFact *calls_fact(const Calls *calls, uint32_t index) {
  return ledger_fact(calls->ledger, index);
}

const KnownMethod *calls_method(const Calls *calls, uint32_t number) {
  return ledger_known(calls->ledger, number);
}

static void grow_tree(const Calls *calls, IdList *tree, Bitset *seen, uint32_t method) {
  if (bitset_add(calls->scratch, seen, method))
    LIST_PUSH(calls->scratch, tree, method);
}

IdList calls_tree(const Calls *calls, uint32_t root) {
  IdList tree = {0};
  Bitset seen = {0};
  grow_tree(calls, &tree, &seen, root);
  for (size_t next = 0; next < tree.count; next++) {
    uint32_t method = tree.items[next];
    LIST_EACH (callee, calls_of(calls, method)->callees)
      grow_tree(calls, &tree, &seen, *callee);
    LIST_EACH (fact, calls_of(calls, method)->facts)
      LIST_EACH (lambda, *calls_fact(calls, *fact)->lambdas)
        if (calls_of(calls, (*lambda)->number)->facts.count)
          grow_tree(calls, &tree, &seen, (*lambda)->number);
  }
  return tree;
}

static void include_once(Arena *arena, Part *part, Part *included) {
  LIST_EACH (known, part->includes)
    if (*known == included)
      return;
  LIST_PUSH(arena, &part->includes, included);
}

void calls_add_tree(const Calls *calls, IdList tree, const char *name, Part **part) {
  Ledger *ledger = calls->ledger;
  if (!*part)
    *part = ledger_add_part(ledger, SPAN(SHARED_STATE), name);
  bool grew = false;
  // The calls of the root tell which receivers it had.
  LIST_EACH (call, calls_of(calls, tree.items[0])->callers)
    grew |= ledger_gather(ledger, *call, ledger->arena, &(*part)->gathered);
  Bitset in_tree = {0};
  LIST_EACH (method, tree) {
    bitset_add(calls->scratch, &in_tree, *method);
    LIST_EACH (fact, calls_of(calls, *method)->facts)
      grew |= ledger_gather(ledger, *fact, ledger->arena, &(*part)->gathered);
  }
  (*part)->is_stored &= !grew;
  LIST_EACH (served, calls->span->served)
    if (bitset_has(&in_tree, served->method))
      include_once(ledger->arena, *part, served->tree);
  LIST_EACH (included, calls->span->includes)
    if ((*included)->kind == SPAN(CACHED))
      include_once(ledger->arena, *part, *included);
}
