#include "select/rules/routines.h"

static uint64_t key_of(const Winnow__Method *method) {
  return hash_text(hash_text(hash_text(0, method->owner), method->name), method->descriptor);
}

Routine *routines_find(const Routines *routines, const Winnow__Method *method) {
  uint64_t key = key_of(method);
  const TableEntry *entry = table_find(&routines->by_name, (Bytes){(uint8_t *)&key, sizeof key});
  return entry ? entry->value : NULL;
}

const Member *routines_member(const Routines *routines, Routine *routine) {
  const Winnow__Method *method = routine->method;
  const Class *class = routine->member
                           ? NULL
                           : program_class(impact_changes(routines->impact)->before, method->owner);
  if (class)
    routine->member = class_method(class, method->name, method->descriptor);
  return routine->member;
}

const Winnow__Fact *routines_fact(const Routines *routines, uint32_t index) {
  return routines->recording->facts.items[index];
}

Routines routines_index(Impact *impact, const Recording *recording, Arena *arena) {
  Routines routines = {
      impact, recording, arena, ARENA_ARRAY(arena, Routine, recording->methods.count + 1), {0}};
  ROUTINES_EACH (routine, &routines) {
    routine->method = recording_method(recording, (uint32_t)(routine - routines.items));
    uint64_t key = key_of(routine->method);
    table_enter(arena, &routines.by_name, (Bytes){(uint8_t *)&key, sizeof key})->value = routine;
    if (impact_may_concern(impact, routine->method->owner) && routines_member(&routines, routine))
      routine->change = impact_on_method(impact, routine->member);
  }
  for (uint32_t index = 0; index < recording->facts.count; index++) {
    const Winnow__Fact *fact = recording->facts.items[index];
    if (fact->kind == FACT(BLOCK))
      LIST_PUSH(arena, &routines.items[fact->method].blocks, index);
    if (fact->kind == FACT(CALL))
      LIST_PUSH(arena, &routines.items[fact->callee].calls, index);
  }
  return routines;
}
