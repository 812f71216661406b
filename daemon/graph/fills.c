#include "graph/fills.h"

#include "base/text.h"
#include "graph/forks.h"
#include "graph/idioms.h"

enum { WRAPPER_DEPTH = 2 };

// What is known of the change of one state. The sets are of methods.
typedef struct Filling {
  State *state;
  Bitset touchers;
  Bitset roots;  // Where a hit and a miss may part ways.
  Table holders; // Names of classes.
} Filling;

static bool calls_only(const Calls *calls, uint32_t method, const Bitset *allowed) {
  LIST_EACH (callee, calls_of(calls, method)->callees)
    if (!bitset_has(allowed, *callee))
      return false;
  return true;
}

// Adds the callers of `methods` to the roots, and returns those that only pass an answer on.
static Bitset add_callers(const Calls *calls, Filling *filling, const Bitset *methods) {
  Bitset wrappers = {0};
  BITSET_EACH (callee, methods)
    LIST_EACH (call, calls_of(calls, callee)->callers) {
      uint32_t caller = calls_fact(calls, *call)->method;
      const KnownMethod *method = calls_method(calls, caller);
      if (caller && bitset_add(calls->scratch, &filling->roots, caller) &&
          !text_equal(idiom_result(method->member), "V") &&
          (idiom_is_straight(ledger_code(calls->ledger, caller)) ||
           calls_only(calls, caller, methods)))
        bitset_add(calls->scratch, &wrappers, caller);
    }
  return wrappers;
}

static void find_callers(const Calls *calls, Filling *filling) {
  Bitset methods = filling->touchers;
  for (int depth = 0; depth <= WRAPPER_DEPTH; depth++)
    methods = add_callers(calls, filling, &methods);
}

// State that a toucher returns is followed by its type, into parameters and from there into fields.
static void find_receivers(const Calls *calls, Filling *filling, const char *type) {
  if ((*type != 'L' && *type != '[') || text_equal(type, "Ljava/lang/Object;") ||
      text_equal(type, "Ljava/lang/String;"))
    return;
  LIST_EACH (number, calls->methods) {
    const KnownMethod *method = calls_method(calls, *number);
    if (idiom_takes(method->member, type))
      bitset_add(calls->scratch, &filling->roots, *number);
    const char *holder = bitset_has(&filling->roots, *number)
                             ? idiom_stores(ledger_code(calls->ledger, *number), type)
                             : NULL;
    if (holder)
      table_add(calls->scratch, &filling->holders, holder);
  }
}

static bool belongs_to_holder(const Calls *calls, uint32_t method, const Table *holders) {
  LIST_EACH (call, calls_of(calls, method)->callers)
    if (table_has(holders, calls_fact(calls, *call)->receiver))
      return true;
  return table_has(holders, calls_method(calls, method)->class->name);
}

// If getters alone touched the state, and gave out a bare collection or array, their callers
// filled it.
static bool was_filled_by_callers(const Calls *calls, const Filling *filling) {
  BITSET_EACH (toucher, &filling->touchers) {
    const KnownMethod *method = calls_method(calls, toucher);
    const char *type = idiom_result(method->member);
    if (!idiom_is_getter(ledger_code(calls->ledger, toucher)) ||
        (*type != '[' && !text_starts_with(type, "Ljava/")))
      return false;
  }
  return true;
}

static void add_toucher(const Calls *calls, Filling *filling, uint32_t toucher) {
  IdList tree = calls_tree(calls, toucher);
  calls_add_tree(calls, tree, filling->state->name, &filling->state->fillers);
  // The toucher may have handed the state to an object, which filled it later.
  LIST_EACH (number, tree) {
    const KnownMethod *method = calls_method(calls, *number);
    if (*number == toucher || method->is_constructor)
      table_add(calls->scratch, &filling->holders, method->class->name);
  }
  find_receivers(calls, filling, idiom_result(calls_method(calls, toucher)->member));
}

static void add_filling(const Calls *calls, Filling *filling) {
  State *state = filling->state;
  find_callers(calls, filling);
  if (was_filled_by_callers(calls, filling))
    BITSET_EACH (caller, &filling->roots)
      calls_add_tree(calls, calls_tree(calls, caller), state->name, &state->fillers);
  BITSET_EACH (toucher, &filling->touchers)
    add_toucher(calls, filling, toucher);
  LIST_EACH (method, calls->methods)
    if (belongs_to_holder(calls, *method, &filling->holders))
      bitset_add(calls->scratch, &filling->roots, *method);
  forks_add(calls, &filling->touchers, &filling->roots, state);
}

static void add_feeder(Ledger *ledger, State *state, State *feeder) {
  LIST_EACH (known, state->feeders)
    if (*known == feeder)
      return;
  LIST_PUSH(ledger->arena, &state->feeders, feeder);
}

static Filling *filling_of(Table *fillings, State *state, Arena *scratch) {
  TableEntry *slot = table_enter(scratch, fillings, bytes_of_text(state->name));
  if (!slot->value)
    slot->value = arena_copy(scratch, &(Filling){.state = state}, sizeof(Filling));
  return slot->value;
}

// A class's own initialiser is inherited by every user of the class anyway.
static bool assigns_state(const Ledger *ledger, const KnownFact *fact, const KnownFact *implied) {
  const KnownMethod *method = ledger_known(ledger, fact->method);
  return implied->state && !implied->state->is_in_bean && implied->kind == FACT(FIELD_WRITE) &&
         fact->method &&
         !(member_is_class_initialiser(method->member) && method->class == implied->class);
}

static Table find_changed_states(Ledger *ledger, const Part *span, Arena *scratch) {
  Table fillings = {0};
  uint32_t index;
  for (RunCursor cursor = {.rest = span->facts}; runs_next(&cursor, &index);) {
    const KnownFact *fact = ledger_fact(ledger, index);
    if (fact->kind == FACT(FILL) && fact->state) {
      Filling *filling = filling_of(&fillings, fact->state, scratch);
      for (size_t i = 0; i < fact->fill->n_holders; i++)
        table_add(scratch, &filling->holders, fact->fill->holders[i]);
      for (size_t i = 0; i < fact->fill->n_aliases; i++)
        add_feeder(ledger, ledger_state(ledger, fact->fill->aliases[i]), fact->state);
      if (fact->method)
        bitset_add(scratch, &filling->touchers, fact->method);
    }
    LIST_EACH (implied, fact->implied)
      if (assigns_state(ledger, fact, ledger_fact(ledger, *implied)))
        filling_of(&fillings, ledger_fact(ledger, *implied)->state, scratch);
  }
  return fillings;
}

static void find_touchers(const Calls *calls, const Table *fillings) {
  LIST_EACH (method, calls->methods)
    LIST_EACH (fact, calls_of(calls, *method)->facts)
      LIST_EACH (implied, calls_fact(calls, *fact)->implied) {
        const State *state = calls_fact(calls, *implied)->state;
        Filling *filling = state ? table_get(fillings, state->name) : NULL;
        if (filling)
          bitset_add(calls->scratch, &filling->touchers, *method);
      }
}

static void add_fillings(Ledger *ledger, const Part *span, const Table *fillings, Arena *scratch) {
  Calls calls = calls_index(ledger, span, scratch);
  find_touchers(&calls, fillings);
  TABLE_EACH (entry, *fillings) {
    Filling *filling = entry->value;
    if (!filling->state->is_in_bean || bitset_next(&filling->touchers, 0) != BITSET_END)
      add_filling(&calls, filling);
  }
}

// Beans are compared when a test ends, also for what a cached method did to them meanwhile.
static Table bean_fillings(const Table *fillings, Arena *scratch) {
  Table copies = {0};
  TABLE_EACH (entry, *fillings) {
    const Filling *filling = entry->value;
    if (!filling->state->is_in_bean)
      continue;
    Filling *copy = filling_of(&copies, filling->state, scratch);
    TABLE_EACH (holder, filling->holders)
      table_add(scratch, &copy->holders, (const char *)holder->key.data);
  }
  return copies;
}

void fills_find(Ledger *ledger, const Part *span) {
  Arena *scratch = arena_new();
  Table fillings = find_changed_states(ledger, span, scratch);
  if (fillings.entries.count)
    add_fillings(ledger, span, &fillings, scratch);
  LIST_EACH (included, span->includes) {
    Table in_beans = bean_fillings(&fillings, scratch);
    if ((*included)->kind == SPAN(CACHED) && in_beans.entries.count)
      add_fillings(ledger, *included, &in_beans, scratch);
  }
  arena_free(scratch);
}

void fills_find_in_instances(Ledger *ledger, const Part *span, KnownClass *class) {
  Arena *scratch = arena_new();
  Calls calls = calls_index(ledger, span, scratch);
  Filling filling = {.state = &class->instances};
  table_add(scratch, &filling.holders, class->name);
  add_filling(&calls, &filling);
  arena_free(scratch);
}
