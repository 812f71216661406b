#include "graph/calls.h"

Calls calls_index(Ledger *ledger, const Part *span, Arena *scratch) {
  size_t count = ledger->methods.count;
  Calls calls = {.ledger = ledger,
                 .span = span,
                 .scratch = scratch,
                 .facts = ARENA_ARRAY(scratch, IdList, count),
                 .callees = ARENA_ARRAY(scratch, IdList, count),
                 .callers = ARENA_ARRAY(scratch, IdList, count)};
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const Winnow__Fact *fact = ledger->facts.items[index].message;
    if (fact->kind == FACT(CALL))
      LIST_PUSH(scratch, &calls.callers[fact->callee], index);
    if (!fact->method)
      continue;
    if (!calls.facts[fact->method].count)
      LIST_PUSH(scratch, &calls.methods, fact->method);
    LIST_PUSH(scratch, &calls.facts[fact->method], index);
    if (fact->kind == FACT(CALL))
      LIST_PUSH(scratch, &calls.callees[fact->method], fact->callee);
  }
  return calls;
}

const KnownFact *calls_fact(const Calls *calls, uint32_t index) {
  return &calls->ledger->facts.items[index];
}

const KnownMethod *calls_method(const Calls *calls, uint32_t number) {
  return &calls->ledger->methods.items[number];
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
    LIST_EACH (callee, calls->callees[method])
      grow_tree(calls, &tree, &seen, *callee);
    LIST_EACH (fact, calls->facts[method])
      LIST_EACH (lambda, calls_fact(calls, *fact)->lambdas)
        if (calls->facts[(*lambda)->number].count)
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
  LIST_EACH (call, calls->callers[tree.items[0]])
    grew |= ledger_gather(ledger, *call, ledger->arena, &(*part)->gathered);
  Bitset in_tree = {0};
  LIST_EACH (method, tree) {
    bitset_add(calls->scratch, &in_tree, *method);
    LIST_EACH (fact, calls->facts[*method])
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
