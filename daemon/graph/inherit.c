#include "graph/inherit.h"

#include "graph/fills.h"
#include "graph/forks.h"

typedef struct Closure {
  Ledger *ledger;
  Arena *arena;
  PartList parts;
  size_t parts_read;
  Bitset has_part, has_fact, has_method, has_instance;
  Covered covered;
  Table made, states;           // Names of classes that were constructed; states that were touched.
  LIST(KnownClass *) instances; // Classes whose instances recorded spans used.
  size_t instances_checked;
  LIST(KnownClass *) foreign; // Those among them that nothing here constructed.
  bool has_cached_part;
  LIST(State *) bean_fields; // Those that were read. Without a context they are in other objects.
} Closure;

static void add_part(Closure *closure, Part *part) {
  if (part && bitset_add(closure->arena, &closure->has_part, part->number))
    LIST_PUSH(closure->arena, &closure->parts, part);
}

static void add_parts(Closure *closure, const PartList *parts) {
  LIST_EACH (part, *parts)
    add_part(closure, *part);
}

static void touch(Closure *closure, State *state) {
  if (table_has(&closure->states, state->name))
    return;
  table_put(closure->arena, &closure->states, state->name, state);
  add_part(closure, state->fillers);
  LIST_EACH (feeder, state->feeders)
    touch(closure, *feeder);
}

static void cover(Closure *closure, uint32_t index) {
  const KnownFact *fact = ledger_fact(closure->ledger, index);
  if (bitset_add(closure->arena, &closure->covered.facts, index) && fact->kind == FACT(CALL))
    bitset_add(closure->arena, &closure->covered.edges, fact->edge);
}

static void add_fact(Closure *closure, const Part *part, uint32_t index) {
  bool is_recorded = part->kind != SPAN(SHARED_STATE);
  if (!part->lacks_callees)
    cover(closure, index);
  const KnownFact *fact = ledger_fact(closure->ledger, index);
  Winnow__Fact__Kind kind = fact->kind;
  // A call tree is cut from its span, so the objects that were passed into it look foreign.
  if (kind == FACT(INSTANCE) && is_recorded && fact->class &&
      bitset_add(closure->arena, &closure->has_instance, index))
    LIST_PUSH(closure->arena, &closure->instances, fact->class);
  if (!bitset_add(closure->arena, &closure->has_fact, index))
    return;
  if (kind == FACT(BLOCK) && bitset_add(closure->arena, &closure->has_method, fact->method)) {
    const KnownMethod *method = ledger_known(closure->ledger, fact->method);
    if (method->is_constructor)
      table_add(closure->arena, &closure->made, method->class->name);
  }
  if (kind == FACT(USE) && fact->class)
    add_parts(closure, &fact->class->initialisers);
  if (kind == FACT(LIBRARY_CALL))
    add_part(closure, closure->ledger->library);
  if (fact->state && !fact->state->is_in_bean && kind != FACT(FILL))
    touch(closure, fact->state);
  if (fact->state && fact->state->is_in_bean && kind == FACT(FIELD_READ))
    LIST_PUSH(closure->arena, &closure->bean_fields, fact->state);
}

static void read_part(Closure *closure, const Part *part) {
  closure->has_cached_part |= part->kind == SPAN(CACHED);
  uint32_t index;
  for (RunCursor cursor = {.rest = part->facts}; runs_next(&cursor, &index);)
    add_fact(closure, part, index);
  // Trees overlap nearly wholly, and a fact of theirs that has been met adds nothing.
  const Bitset *met = part->lacks_callees ? &closure->has_fact : &closure->covered.facts;
  for (index = 0; (index = bitset_next_beyond(&part->gathered, met, index)) != BITSET_END; index++)
    add_fact(closure, part, index);
  LIST_EACH (included, part->includes)
    add_part(closure, *included);
  LIST_EACH (served, part->served)
    add_part(closure, served->tree);
  while (closure->has_cached_part && closure->bean_fields.count)
    touch(closure, closure->bean_fields.items[--closure->bean_fields.count]);
}

static void add_forks(Closure *closure) {
  PartList parts = {0};
  TABLE_EACH (state, closure->states)
    TABLE_EACH (entry, ((const State *)state->value)->forks) {
      const Fork *fork = entry->value;
      if (bitset_has(&closure->has_method, fork->root))
        forks_inherit(fork, &closure->covered, closure->arena, &parts);
    }
  add_parts(closure, &parts);
}

static void add_makers(Closure *closure) {
  while (closure->instances_checked < closure->instances.count) {
    KnownClass *class = closure->instances.items[closure->instances_checked++];
    if (table_has(&closure->made, class->name))
      continue;
    LIST_PUSH(closure->arena, &closure->foreign, class);
    LIST_EACH (maker, class->makers)
      add_part(closure, closure->ledger->parts.items[*maker]);
    touch(closure, &class->instances);
  }
}

static bool is_pending(const Closure *closure) {
  return closure->parts_read < closure->parts.count;
}

PartList inherit_all(Ledger *ledger, PartList own, Arena *arena) {
  Closure closure = {.ledger = ledger, .arena = arena};
  add_parts(&closure, &own);
  while (is_pending(&closure)) {
    while (is_pending(&closure))
      read_part(&closure, closure.parts.items[closure.parts_read++]);
    add_forks(&closure);
    // Only when nothing else is left can it be told that an object was made elsewhere.
    if (!is_pending(&closure)) {
      add_makers(&closure);
      add_forks(&closure);
    }
  }
  LIST_EACH (class, closure.foreign)
    fills_find_in_instances(ledger, own.items[0], *class);
  return closure.parts;
}
