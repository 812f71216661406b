#include "prove/blank.h"

#include "base/text.h"
#include "prove/heap.h"

enum { FIELD_LIMIT = 48, DEPTH_LIMIT = 16 };

static bool calls_own_constructor(const Instruction *instruction, const Class *class) {
  return instruction->opcode == OP_INVOKESPECIAL &&
         text_equal(instruction->constant->name, "<init>") &&
         text_equal(instruction->constant->owner, class->name);
}

// Until a constructor calls another, it can write only the fields that its own class declares. So
// those of a superclass are blank, and so are its own unless one that calls this(...) writes any.
static bool may_write_before_delegating(World *world, const Class *class) {
  LIST_EACH (method, class->methods) {
    if (!member_is_constructor(method))
      continue;
    const Body *body = bodies_get(world->bodies, method);
    if (!body)
      return true;
    bool writes = false, delegates = false;
    LIST_EACH (instruction, body->code->instructions) {
      writes |= instruction->opcode == OP_PUTFIELD;
      delegates |= calls_own_constructor(instruction, class);
    }
    if (writes && delegates)
      return true;
  }
  return false;
}

static const Term *default_of(Terms *terms, const Member *field) {
  Sort sort = sort_of_descriptor(field->descriptor);
  return sort == SORT_REFERENCE ? term_null(terms) : term_number(terms, sort, 0);
}

void blank_assume(Machine *machine, const Term *object) {
  World *world = machine->world;
  Terms *terms = world->terms;
  const Class *class = machine_frame(machine)->body->method->owner;
  const Class *written = may_write_before_delegating(world, class) ? class : NULL;
  size_t count = 0;
  for (int depth = 0; class && depth < DEPTH_LIMIT; depth++) {
    LIST_EACH (field, class->fields) {
      if (class == written || member_has(field, ACC_STATIC) || count++ >= FIELD_LIMIT)
        continue;
      Location location = {world_member_name(world, machine->side, field), object,
                           term_null(terms)};
      machine->state->memory =
          heap_preset(terms, machine->state->memory, location, default_of(terms, field));
    }
    bool goes_on = class->super && world_is_in_project(world, machine->side, class->super);
    class = goes_on ? world_class(world, machine->side, class->super) : NULL;
  }
}
