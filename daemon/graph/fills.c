#include "graph/fills.h"

#include "base/text.h"

// One span's calls, indexed by method.
typedef struct Calls {
  Ledger *ledger;
  const Part *span;
  Arena *scratch;
  IdList *facts, *callees, *callers;
  IdList methods;
} Calls;

// What is known of the change of one state.
typedef struct Filling {
  State *state;
  Bitset touchers;
  Table holders; // Names of classes.
} Filling;

static Calls index_calls(Ledger *ledger, const Part *span, Arena *scratch) {
  size_t count = ledger->methods.count;
  Calls calls = {ledger,
                 span,
                 scratch,
                 ARENA_ARRAY(scratch, IdList, count),
                 ARENA_ARRAY(scratch, IdList, count),
                 ARENA_ARRAY(scratch, IdList, count),
                 {0}};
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

static const KnownFact *fact_at(const Calls *calls, uint32_t index) {
  return &calls->ledger->facts.items[index];
}

static IdList tree_of(const Calls *calls, uint32_t root) {
  IdList tree = {0};
  Bitset seen = {0};
  bitset_add(calls->scratch, &seen, root);
  LIST_PUSH(calls->scratch, &tree, root);
  for (size_t next = 0; next < tree.count; next++) {
    const IdList *callees = &calls->callees[tree.items[next]];
    LIST_EACH (callee, *callees)
      if (bitset_add(calls->scratch, &seen, *callee))
        LIST_PUSH(calls->scratch, &tree, *callee);
  }
  return tree;
}

static void include_once(Arena *arena, Part *part, Part *included) {
  LIST_EACH (known, part->includes)
    if (*known == included)
      return;
  LIST_PUSH(arena, &part->includes, included);
}

static void add_tree(const Calls *calls, IdList tree, const State *state, Part **part) {
  Ledger *ledger = calls->ledger;
  if (!*part)
    *part = ledger_add_part(ledger, SPAN(SHARED_STATE), state->name);
  bool grew = false;
  // The calls of the root tell which receivers it had.
  LIST_EACH (call, calls->callers[tree.items[0]])
    grew |= ledger_gather(ledger, *call, ledger->arena, &(*part)->gathered);
  LIST_EACH (method, tree)
    LIST_EACH (fact, calls->facts[*method])
      grew |= ledger_gather(ledger, *fact, ledger->arena, &(*part)->gathered);
  (*part)->is_stored &= !grew;
  LIST_EACH (included, calls->span->includes)
    if ((*included)->kind == SPAN(CACHED))
      include_once(ledger->arena, *part, *included);
}

static void add_tree_by_root(const Calls *calls, uint32_t root, State *state) {
  TableEntry *slot = table_enter(calls->ledger->arena, &state->tree_by_root,
                                 (Bytes){(const uint8_t *)&root, sizeof root});
  Part *part = slot->value;
  add_tree(calls, tree_of(calls, root), state, &part);
  slot->value = part;
}

// Whether the method may only hand the state, or an answer about it, on to its caller.
static bool only_forwards(const KnownMethod *method) {
  LIST_EACH (instruction, method->code->instructions)
    if (instruction->opcode >= OP_IFEQ && instruction->opcode <= OP_LOOKUPSWITCH)
      return false;
    else if (instruction->opcode == OP_IFNULL || instruction->opcode == OP_IFNONNULL)
      return false;
  return !text_ends_with(method->message->descriptor, ")V");
}

static void find_callers(const Calls *calls, uint32_t method, Bitset *roots) {
  LIST_EACH (call, calls->callers[method]) {
    uint32_t caller = fact_at(calls, *call)->message->method;
    if (caller && bitset_add(calls->scratch, roots, caller) &&
        only_forwards(&calls->ledger->methods.items[caller]))
      find_callers(calls, caller, roots);
  }
}

static bool belongs_to_holder(const Calls *calls, uint32_t method, const Table *holders) {
  LIST_EACH (call, calls->callers[method])
    if (table_has(holders, fact_at(calls, *call)->message->name))
      return true;
  return table_has(holders, calls->ledger->methods.items[method].class->name);
}

static void add_filling(const Calls *calls, Filling *filling) {
  Bitset roots = {0};
  BITSET_EACH (toucher, &filling->touchers) {
    IdList tree = tree_of(calls, toucher);
    add_tree(calls, tree, filling->state, &filling->state->fillers);
    find_callers(calls, toucher, &roots);
    // The toucher may have handed the state to an object, which filled it later.
    LIST_EACH (number, tree) {
      const KnownMethod *method = &calls->ledger->methods.items[*number];
      if (*number == toucher || member_is_constructor(method->member))
        table_add(calls->scratch, &filling->holders, method->class->name);
    }
  }
  LIST_EACH (method, calls->methods)
    if (!bitset_has(&filling->touchers, *method) &&
        (bitset_has(&roots, *method) || belongs_to_holder(calls, *method, &filling->holders)))
      add_tree_by_root(calls, *method, filling->state);
}

static Filling *filling_of(Table *fillings, State *state, Arena *scratch) {
  TableEntry *slot = table_enter(scratch, fillings, bytes_of_text(state->name));
  if (!slot->value)
    slot->value = arena_copy(scratch, &(Filling){.state = state}, sizeof(Filling));
  return slot->value;
}

// A class's own initialiser is inherited by every user of the class anyway.
static bool assigns_state(const Ledger *ledger, const Winnow__Fact *fact,
                          const KnownFact *implied) {
  const KnownMethod *method = &ledger->methods.items[fact->method];
  return implied->state && implied->message->kind == FACT(FIELD_WRITE) && fact->method &&
         !(member_is_class_initialiser(method->member) && method->class == implied->class);
}

static Table find_changed_states(const Ledger *ledger, const Part *span, Arena *scratch) {
  Table fillings = {0};
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const KnownFact *fact = &ledger->facts.items[index];
    if (fact->message->kind == FACT(FILL) && fact->state) {
      Filling *filling = filling_of(&fillings, fact->state, scratch);
      for (size_t i = 0; i < fact->message->n_holders; i++)
        table_add(scratch, &filling->holders, fact->message->holders[i]);
      if (fact->message->method)
        bitset_add(scratch, &filling->touchers, fact->message->method);
    }
    LIST_EACH (implied, fact->implied)
      if (assigns_state(ledger, fact->message, &ledger->facts.items[*implied]))
        filling_of(&fillings, ledger->facts.items[*implied].state, scratch);
  }
  return fillings;
}

static void find_touchers(const Calls *calls, const Table *fillings) {
  LIST_EACH (method, calls->methods)
    LIST_EACH (fact, calls->facts[*method])
      LIST_EACH (implied, fact_at(calls, *fact)->implied) {
        const State *state = fact_at(calls, *implied)->state;
        Filling *filling = state ? table_get(fillings, state->name) : NULL;
        if (filling)
          bitset_add(calls->scratch, &filling->touchers, *method);
      }
}

void fills_find(Ledger *ledger, const Part *span) {
  Arena *scratch = arena_new();
  Table fillings = find_changed_states(ledger, span, scratch);
  if (fillings.entries.count) {
    Calls calls = index_calls(ledger, span, scratch);
    find_touchers(&calls, &fillings);
    TABLE_EACH (filling, fillings)
      add_filling(&calls, filling->value);
  }
  arena_free(scratch);
}

void fills_find_in_instances(Ledger *ledger, const Part *span, KnownClass *class) {
  Arena *scratch = arena_new();
  Calls calls = index_calls(ledger, span, scratch);
  Filling filling = {.state = &class->instances};
  table_add(scratch, &filling.holders, class->name);
  add_filling(&calls, &filling);
  arena_free(scratch);
}
