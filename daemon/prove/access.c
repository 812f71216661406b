// Fields and arrays.
#include "base/text.h"
#include "prove/arithmetic.h"
#include "prove/finals.h"
#include "prove/heap.h"
#include "prove/initialisation.h"
#include "prove/step.h"

static const char *field_name(Machine *machine, const Constant *reference, const Member *field) {
  World *world = machine->world;
  if (field)
    return world_member_name(world, machine->side, field);
  return terms_intern(world->terms,
                      text_format(world->terms->arena, "?%s.%s:%s",
                                  world_class_name(world, machine->side, reference->owner),
                                  reference->name,
                                  world_descriptor(world, machine->side, reference->descriptor)));
}

static void read_field(Machine *machine, const Member *field, Location location, Event event) {
  Terms *terms = machine_terms(machine);
  // The sides share their heap, so a field that has changed its type holds values of both.
  const Member *new =
      machine->side == SIDE_OLD ? mapping_successor(machine->world->mapping, field) : NULL;
  const char *descriptor =
      new ? new->descriptor
          : world_descriptor(machine->world, machine->side, event.reference->descriptor);
  if (event.is_barrier) {
    event.kind = EVENT_SHARED_READ;
    event.operands = &location.object;
    event.count = 1;
    event.result = descriptor;
    machine_stop_at(machine, event);
    return;
  }
  Final final = finals_examine(machine, field);
  Traits traits = traits_of_descriptor(terms, descriptor);
  traits.is_exact = final.exact_class != NULL;
  traits.type = final.exact_class ? final.exact_class : traits.type;
  const Term *memory = final.is_stable ? term_null(terms) : machine->state->memory;
  machine_finish(machine, event.pops,
                 heap_load(terms, memory, location, sort_of_descriptor(descriptor), traits));
}

void step_field(Machine *machine, const Instruction *instruction) {
  Terms *terms = machine_terms(machine);
  const Constant *reference = instruction->constant;
  bool is_static = instruction->opcode <= OP_PUTSTATIC;
  bool writes = instruction->opcode == OP_PUTSTATIC || instruction->opcode == OP_PUTFIELD;
  uint32_t pops = !is_static + writes;
  const Member *field = step_resolve(machine, reference, is_static);
  if (!machine_require_born(machine, pops))
    return;
  Location location = {field_name(machine, reference, field),
                       is_static ? term_null(terms) : machine_peek(machine, writes),
                       term_null(terms)};
  if (is_static ? !initialisation_require(machine, field ? field->owner->name : reference->owner)
                : !machine_require_not_null(machine, location.object))
    return;
  // A field that cannot be found may be volatile.
  Event event = {EVENT_WRITE, location.name, .pops = pops, .reference = reference,
                 .is_barrier = !field || member_has(field, ACC_VOLATILE)};
  if (!writes) {
    read_field(machine, field, location, event);
    return;
  }
  if (field && member_has(field, ACC_FINAL) &&
      field->owner != machine_frame(machine)->body->method->owner)
    machine_fail(machine, "the code would not link");
  const Term *operands[] = {
      location.object, location.index,
      arithmetic_narrow(terms, *reference->descriptor, machine_peek(machine, 0))};
  event.operands = operands;
  event.count = COUNT_OF(operands);
  machine_stop_at(machine, event);
}

static bool require_element(Machine *machine, const Term *array, const Term *index) {
  static const char exception[] = "java/lang/ArrayIndexOutOfBoundsException";
  Terms *terms = machine_terms(machine);
  const Term *zero = term_number(terms, SORT_INT, 0);
  const Term *length = term_make(terms, (Term){TERM_LENGTH, SORT_INT, TERM_OPERANDS(array)});
  return machine_require_not_null(machine, array) &&
         machine_require(machine, (Condition){index, zero, GREATER | EQUAL}, exception) &&
         machine_require(machine, (Condition){index, length, LESS}, exception);
}

void step_element(Machine *machine, Opcode opcode) {
  static const char *const types[] = {"I", "J", "F", "D", "Ljava/lang/Object;", "B", "C", "S"};
  Terms *terms = machine_terms(machine);
  bool writes = opcode >= OP_IASTORE;
  const char *type = types[opcode - (writes ? OP_IASTORE : OP_IALOAD)];
  if (writes && !machine_require_born(machine, 1))
    return;
  const Term *const *operands = machine_top(machine, 2 + writes), *array = operands[0];
  if (!require_element(machine, array, operands[1]))
    return;
  Location location = {terms_intern(terms, type), array, operands[1]};
  if (writes) {
    machine_stop_at(machine, (Event){EVENT_WRITE, location.name,
                                     TERM_OPERANDS(array, location.index,
                                                   arithmetic_narrow(terms, *type, operands[2])),
                                     .pops = 3, .may_throw = opcode == OP_AASTORE});
    return;
  }
  bool is_typed = array->traits.type && *array->traits.type == '[';
  Traits traits = traits_of_descriptor(terms, is_typed ? array->traits.type + 1 : type);
  machine_finish(
      machine, 2,
      heap_load(terms, machine->state->memory, location, sort_of_descriptor(type), traits));
}

static const char *array_type(Machine *machine, const Instruction *instruction) {
  static const char primitives[] = "????ZCFDBSIJ";
  Arena *arena = machine_terms(machine)->arena;
  if (instruction->opcode == OP_NEWARRAY)
    return text_format(arena, "[%c", primitives[(uint32_t)instruction->operand % 12]);
  const char *named = instruction->constant->owner;
  if (instruction->opcode == OP_MULTIANEWARRAY)
    return named;
  return text_format(arena, *named == '[' ? "[%s" : "[L%s;", named);
}

void step_new_array(Machine *machine, const Instruction *instruction) {
  uint32_t count = instruction->opcode == OP_MULTIANEWARRAY ? (uint32_t)instruction->operand : 1;
  const Term *const *lengths = machine_top(machine, count);
  const Term *zero = term_number(machine_terms(machine), SORT_INT, 0);
  for (uint32_t i = 0; i < count; i++)
    if (!machine_require(machine, (Condition){lengths[i], zero, GREATER | EQUAL},
                         "java/lang/NegativeArraySizeException"))
      return;
  const char *type =
      world_descriptor(machine->world, machine->side, array_type(machine, instruction));
  machine_stop_at(machine, (Event){EVENT_NEW_ARRAY, type, lengths, count, .pops = count,
                                   .result = type, .may_throw = true});
}
