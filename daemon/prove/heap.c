#include "prove/heap.h"

#include <inttypes.h>

#include "base/text.h"

// Older writes are forgotten.
enum { STORES_REMEMBERED = 12 };

enum { MEMORY, OBJECT, INDEX, VALUE };
enum { PRESET = 1 }; // The `number` of such a STORE.

const Term *heap_unknown(Terms *terms) {
  return term_symbol(terms, SORT_OTHER, traits_of_sort(SORT_OTHER));
}

const Term *heap_store(Terms *terms, const Term *memory, Location location, const Term *value) {
  size_t stores = 0;
  for (const Term *earlier = memory; earlier->op == TERM_STORE; earlier = earlier->operands[MEMORY])
    stores += earlier->number != PRESET;
  if (stores >= STORES_REMEMBERED)
    memory = heap_unknown(terms);
  return term_make(terms, (Term){TERM_STORE, SORT_OTHER, .name = location.name,
                                 TERM_OPERANDS(memory, location.object, location.index, value)});
}

const Term *heap_preset(Terms *terms, const Term *memory, Location location, const Term *value) {
  return term_make(terms, (Term){TERM_STORE, SORT_OTHER, PRESET, .name = location.name,
                                 TERM_OPERANDS(memory, location.object, location.index, value)});
}

const Term *heap_keep_presets(Terms *terms, const Term *memory) {
  if (memory->op != TERM_STORE)
    return heap_unknown(terms);
  const Term *const *parts = memory->operands;
  return heap_preset(terms, heap_keep_presets(terms, parts[MEMORY]),
                     (Location){memory->name, parts[OBJECT], parts[INDEX]}, parts[VALUE]);
}

const Term *heap_load(Terms *terms, const Term *memory, Location location, Sort sort,
                      Traits traits) {
  return term_make(terms, (Term){TERM_LOAD, sort, .name = location.name, .traits = traits,
                                 TERM_OPERANDS(memory, location.object, location.index)});
}

static bool may_overlap(const Term *store, Location location) {
  const Term *a = store->operands[INDEX], *b = location.index;
  return store->name == location.name && (a == b || a->op != TERM_NUMBER || b->op != TERM_NUMBER);
}

static const Term *skip_other_stores(const Term *memory, Location location) {
  while (memory->op == TERM_STORE && !may_overlap(memory, location))
    memory = memory->operands[MEMORY];
  return memory;
}

const Term *heap_known(const Term *memory, Location location) {
  memory = skip_other_stores(memory, location);
  bool is_written = memory->op == TERM_STORE && memory->operands[OBJECT] == location.object &&
                    memory->operands[INDEX] == location.index;
  return is_written ? memory->operands[VALUE] : NULL;
}

static const Term *simplify_load(Terms *terms, Term load) {
  Location location = {load.name, load.operands[OBJECT], load.operands[INDEX]};
  const Term *memory = skip_other_stores(load.operands[MEMORY], location);
  const Term *known = heap_known(memory, location);
  load.operands = (const Term *[]){memory, location.object, location.index};
  return known ? known : term_intern(terms, load);
}

static const Term *characters(Terms *terms, const char *text) {
  return term_named(terms, TERM_CHARACTERS, SORT_OTHER, text);
}

static const Term *simplify_text_of(Terms *terms, Term shape) {
  const Term *value = shape.operands[0];
  int64_t number = value->number;
  if (value->op == TERM_STRING || value->op == TERM_NULL)
    return characters(terms, value->op == TERM_NULL ? "null" : value->name);
  if (value->op == TERM_NUMBER && (shape.number == 'I' || shape.number == 'J'))
    return characters(terms, text_format(terms->arena, "%" PRId64, number));
  if (value->op == TERM_NUMBER && shape.number == 'Z')
    return characters(terms, number ? "true" : "false");
  if (value->op == TERM_NUMBER && shape.number == 'C' && number > 0 && number < 0x80)
    return characters(terms, (char[]){(char)number, '\0'});
  return term_intern(terms, shape);
}

static Traits instance_of(Terms *terms, const char *class_name) {
  Traits traits = traits_of_sort(SORT_REFERENCE);
  traits.is_not_null = traits.is_exact = true;
  traits.type = terms_intern(terms, class_name);
  return traits;
}

const Term *heap_simplify(Terms *terms, Term shape) {
  switch (shape.op) {
  case TERM_LOAD:
    return simplify_load(terms, shape);
  case TERM_TEXT_OF:
    return simplify_text_of(terms, shape);
  case TERM_LENGTH:
    if (shape.operands[0]->op == TERM_ARRAY)
      return shape.operands[0]->operands[1];
    shape.traits.low = 0;
    break;
  case TERM_ARRAY:
    shape.traits = shape.operands[0]->traits;
    break;
  case TERM_INSTANCE_OF:
  case TERM_INITIALISED:
    shape.traits = (Traits){.high = 1};
    break;
  case TERM_STRING:
  case TERM_NEW_STRING:
    shape.traits = instance_of(terms, "java/lang/String");
    break;
  case TERM_CLASS:
    shape.traits = instance_of(terms, "java/lang/Class");
    break;
  case TERM_NEW_BUILDER:
    shape.traits = instance_of(terms, "java/lang/StringBuilder");
    break;
  case TERM_UNINITIALISED:
  case TERM_NEW_BOX:
    shape.traits = instance_of(terms, shape.name);
    break;
  default:
    break;
  }
  return term_intern(terms, shape);
}
