#include "select/rules/routines.h"

#include "base/text.h"

Routines routines_new(Impact *impact, Reader *recording, Arena *arena) {
  return (Routines){impact, recording, reader_index(recording), arena, ARENA_NEW(arena, Sparse)};
}

Routine *routines_at(const Routines *routines, uint32_t number) {
  Routine *routine = SPARSE_AT(routines->arena, routines->items, Routine, number);
  if (routine->number == number)
    return routine;
  IdList facts = index_facts_of_method(routines->index, number);
  *routine =
      (Routine){number, reader_method(routines->recording, number),
                .blocks = index_of_kind(routines->index, facts, FACT(BLOCK), routines->arena),
                .calls = index_of_kind(routines->index, facts, FACT(CALL), routines->arena)};
  if (impact_may_concern(routines->impact, routine->method->owner) &&
      routines_member(routines, routine))
    routine->change = impact_on_method(routines->impact, routine->member);
  return routine;
}

Routine *routines_find(const Routines *routines, const Winnow__Method *method) {
  IdList numbers = index_methods_of(routines->index, method->owner);
  for (size_t i = numbers.count; i-- > 0;) {
    const Winnow__Method *other = reader_method(routines->recording, numbers.items[i]);
    if (text_equal(other->name, method->name) &&
        text_equal(other->descriptor, method->descriptor) &&
        text_equal(other->owner, method->owner))
      return routines_at(routines, numbers.items[i]);
  }
  return NULL;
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
  return reader_fact(routines->recording, index);
}

Bitset routines_all(const Routines *routines) {
  Bitset numbers = {0};
  for (uint32_t number = routines->index->methods.count; number; number--)
    bitset_add(routines->arena, &numbers, number);
  return numbers;
}

Bitset routines_of_classes(const Routines *routines, TextList classes) {
  Bitset numbers = {0};
  LIST_EACH (class, classes) {
    IdList methods = index_methods_of(routines->index, *class);
    LIST_EACH (number, methods)
      bitset_add(routines->arena, &numbers, *number);
  }
  return numbers;
}

Bitset routines_concerned(const Routines *routines) {
  return impact_may_concern_any(routines->impact)
             ? routines_all(routines)
             : routines_of_classes(routines, impact_classes(routines->impact));
}
