#include "select/explain/carry.h"

#include "base/text.h"
#include "change/code_compare.h"
#include "select/explain/steps.h"

typedef LIST(const Winnow__Fact *) FactList;

typedef struct Carrier {
  Shelf *shelf;
  const Volume *volume;
  Table blocks; // By key_of(), to a FactList.
  Reached *out;
  Arena *arena, *scratch;
} Carrier;

static const char *key_of(const char *owner, const char *name, const char *descriptor,
                          Arena *arena) {
  return text_format(arena, "%s.%s %s", owner, name, descriptor);
}

const Bitset *reached_in(const Reached *reached, const Member *method) {
  Arena *scratch = arena_new();
  const Bitset *offsets =
      table_get(reached, key_of(method->owner->name, method->name, method->descriptor, scratch));
  arena_free(scratch);
  return offsets;
}

static void reach(const Carrier *carrier, const Member *method, uint32_t pc) {
  const char *key = key_of(method->owner->name, method->name, method->descriptor, carrier->scratch);
  TableEntry *slot = table_enter(carrier->arena, carrier->out, bytes_of_text(key));
  slot->value = slot->value ? slot->value : ARENA_NEW(carrier->arena, Bitset);
  bitset_add(carrier->arena, slot->value, pc);
}

static bool covers(const FactList *blocks, uint32_t pc) {
  for (size_t i = 0; blocks && i < blocks->count; i++)
    if (fact_covers(blocks->items[i], pc))
      return true;
  return false;
}

static bool was_reached(const Carrier *carrier, const Winnow__Place *place) {
  const Winnow__Method *method = place->method;
  const char *key = key_of(method->owner, method->name, method->descriptor, carrier->scratch);
  return covers(table_get(&carrier->blocks, key), place->pc);
}

// Operands may differ, as after a rename: the records hold, so both versions branch alike.
static bool have_one_shape(const Code *old, const Code *new) {
  if (old->instructions.count != new->instructions.count)
    return false;
  for (size_t i = 0; i < old->instructions.count; i++) {
    const Instruction *a = &old->instructions.items[i], *b = &new->instructions.items[i];
    if (a->opcode != b->opcode || a->target != b->target || a->cases.count != b->cases.count)
      return false;
    for (size_t j = 0; j < a->cases.count; j++)
      if (a->cases.items[j].target != b->cases.items[j].target ||
          a->cases.items[j].key != b->cases.items[j].key)
        return false;
  }
  return true;
}

// The one way into a step that has only one, or NULL.
static const Way *only_way_into(const Steps *steps, uint32_t step) {
  const Way *only = NULL;
  LIST_EACH (way, steps->ways)
    if (way->to == step) {
      if (only || way->is_handler)
        return NULL;
      only = way;
    }
  return step ? only : NULL;
}

static void reach_step(const Carrier *carrier, const Steps *steps, uint32_t step) {
  for (const Instruction *each = steps_first(steps, step); each <= steps_last(steps, step); each++)
    reach(carrier, steps->method, each->pc);
}

// With the steps that no run gets there without.
static void reach_place(const Carrier *carrier, const Winnow__Place *place) {
  const Member *method = edition_method(carrier->shelf->present, place->method);
  Arena *scratch = arena_new();
  const Steps *steps = steps_of(method, scratch);
  uint32_t step = steps ? steps_at(steps, place->pc) : 0;
  for (size_t left = steps ? steps->firsts.count : 0; left--;) {
    reach_step(carrier, steps, step);
    const Way *way = only_way_into(steps, step);
    step = way ? way->from : 0;
    left = way || !left ? left : 0;
  }
  if (steps)
    reach_step(carrier, steps, 0);
  arena_free(scratch);
}

static bool is_same_place(const Winnow__Place *a, const Winnow__Place *b) {
  return a->pc == b->pc && text_equal(a->method->name, b->method->name) &&
         text_equal(a->method->owner, b->method->owner) &&
         text_equal(a->method->descriptor, b->method->descriptor);
}

static bool have_same_old_places(const Winnow__Match *a, const Winnow__Match *b) {
  for (size_t i = 0; a->n_old_places == b->n_old_places && i < a->n_old_places; i++)
    if (!is_same_place(a->old_places[i], b->old_places[i]))
      return false;
  return a->n_old_places == b->n_old_places;
}

// An old event may have become several, and no record tells which of those a test would reach.
static bool is_certain(const Winnow__Proof *proof, const Winnow__Match *match, size_t depth) {
  for (size_t i = 0; i < proof->n_matches; i++) {
    const Winnow__Match *other = proof->matches[i];
    if (have_same_old_places(match, other) &&
        (other->n_new_places <= depth ||
         !is_same_place(other->new_places[depth], match->new_places[depth])))
      return false;
  }
  return true;
}

// A block of an inlined callee may have been reached from another caller, so those do not count.
static void carry_by_proof(const Carrier *carrier, const Winnow__Proof *proof) {
  for (size_t i = 0; i < proof->n_matches; i++) {
    const Winnow__Match *match = proof->matches[i];
    if (match->n_old_places != 1 || !was_reached(carrier, match->old_places[0]))
      continue;
    for (size_t depth = 0; depth < match->n_new_places && is_certain(proof, match, depth); depth++)
      reach_place(carrier, match->new_places[depth]);
  }
}

static void carry_method(const Carrier *carrier, const Winnow__Method *name,
                         const FactList *blocks) {
  Edition *then = carrier->volume->edition, *now = carrier->shelf->present;
  const ProgramEntry *entries[] = {program_entry(then->program, name->owner),
                                   program_entry(now->program, name->owner)};
  bool is_same = entries[0] && entries[1] && digest_equal(entries[0]->digest, entries[1]->digest);
  const Delta *delta = is_same ? NULL : shelf_delta(carrier->shelf, then);
  const Member *old = edition_method(is_same ? now : then, name);
  const Member *new = delta &&old ? mapping_member(delta->mapping, SIDE_OLD, old) : NULL;
  const Steps *before = steps_of(old, carrier->scratch);
  const Steps *after = is_same ? before : steps_of(new, carrier->scratch);
  if (!before || !after)
    return;
  if (delta && !have_one_shape(before->code, after->code)) {
    carry_by_proof(carrier, prove(delta->prover, old, new));
    return;
  }
  for (size_t i = 0; i < before->code->instructions.count; i++)
    if (covers(blocks, before->code->instructions.items[i].pc))
      reach(carrier, after->method, after->code->instructions.items[i].pc);
}

void carry_spans(Shelf *shelf, const Volume *volume, const Bitset *spans, Reached *out) {
  const Recording *recording = &volume->recording;
  Arena *scratch = arena_new();
  Carrier carrier = {shelf, volume, .out = out, .arena = shelf->arena, .scratch = scratch};
  FactList *blocks = ARENA_ARRAY(scratch, FactList, recording->methods.count + 1);
  Bitset facts = {0};
  uint32_t index;
  BITSET_EACH (id, spans)
    for (RunCursor cursor = span_facts(recording->spans.items[id]); runs_next(&cursor, &index);) {
      const Winnow__Fact *fact = recording->facts.items[index];
      // A block that stands for a whole method tells of no line.
      if (fact->kind == FACT(BLOCK) && !fact_covers(fact, UINT32_MAX / 4) &&
          bitset_add(scratch, &facts, index))
        LIST_PUSH(scratch, &blocks[fact->method], fact);
    }
  for (uint32_t number = 1; number <= recording->methods.count; number++) {
    const Winnow__Method *method = recording_method(recording, number);
    table_put(scratch, &carrier.blocks,
              key_of(method->owner, method->name, method->descriptor, scratch), &blocks[number]);
  }
  for (uint32_t number = 1; number <= recording->methods.count; number++)
    if (blocks[number].count)
      carry_method(&carrier, recording_method(recording, number), &blocks[number]);
  arena_free(scratch);
}
