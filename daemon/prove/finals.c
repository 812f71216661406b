#include "prove/finals.h"

#include "base/text.h"

static bool is_writer_of(const Member *method, const Member *field) {
  return method->owner == field->owner &&
         (member_has(field, ACC_STATIC) ? member_is_class_initialiser(method)
                                        : member_is_constructor(method));
}

static bool writes(const Instruction *instruction, const Member *field) {
  return (instruction->opcode == OP_PUTFIELD || instruction->opcode == OP_PUTSTATIC) &&
         text_equal(instruction->constant->name, field->name);
}

// The class of an object that is constructed straight before the write at `index`, or NULL.
static const char *class_written(const Body *body, uint32_t index) {
  if (bitset_has(&body->leaders, index))
    return NULL;
  const Instruction *before = &body->code->instructions.items[index - 1];
  const Class *class = body->method->owner;
  bool constructs =
      before->opcode == OP_INVOKESPECIAL && text_equal(before->constant->name, "<init>");
  // A call to this(...) or super(...) looks the same.
  if (!constructs || text_equal(before->constant->owner, class->name) ||
      text_equal(before->constant->owner, class->super))
    return NULL;
  return before->constant->owner;
}

static Final scan_writes(World *world, Side side, const Member *field) {
  Final final = {.is_stable = true};
  size_t write_count = 0;
  LIST_EACH (method, field->owner->methods) {
    const Body *body = bodies_get(world->bodies, method);
    // Deserialisation writes final fields, and old class files may do so anywhere.
    if ((method->code && !body) || text_equal(method->name, "readObject"))
      return (Final){0};
    for (uint32_t i = 0; body && i < body->code->instructions.count; i++) {
      if (!writes(&body->code->instructions.items[i], field))
        continue;
      const char *class = class_written(body, i);
      class = class ? world_class_name(world, side, class) : NULL;
      final.exact_class = !write_count++ || final.exact_class == class ? class : NULL;
      final.is_stable &= is_writer_of(method, field);
    }
  }
  return final.is_stable ? final : (Final){0};
}

static Final examine_on(World *world, Side side, const Member *field) {
  if (!field || !member_has(field, ACC_FINAL) ||
      !world_is_in_project(world, side, field->owner->name))
    return (Final){0};
  world_class(world, side, field->owner->name);
  Bytes key = {(const uint8_t *)&field, sizeof(const Member *)};
  TableEntry *known = table_enter(world->terms->arena, &world->finals, key);
  if (!known->value) {
    Final final = scan_writes(world, side, field);
    known->value = arena_copy(world->terms->arena, &final, sizeof final);
  }
  return *(const Final *)known->value;
}

static bool may_write(const Thread *thread, const Member *field) {
  for (uint32_t i = 0; i < thread->depth; i++)
    if (!thread->frames[i].body->is_adapter && is_writer_of(thread->frames[i].body->method, field))
      return true;
  return false;
}

Final finals_examine(Machine *machine, const Member *field) {
  World *world = machine->world;
  Final here = examine_on(world, machine->side, field);
  if (!here.is_stable)
    return here;
  const Member *counterpart = mapping_member(world->mapping, machine->side, field);
  Final there = examine_on(world, side_opposite(machine->side), counterpart);
  if (!there.is_stable)
    return there;
  const Member *old = machine->side == SIDE_OLD ? field : counterpart;
  Arena *arena = world->terms->arena;
  table_add(arena, &machine->effort->stable_fields,
            text_format(arena, "%s.%s", old->owner->name, old->name));
  const Thread *sides = machine->state->sides;
  here.is_stable = !may_write(&sides[machine->side], field) &&
                   !may_write(&sides[side_opposite(machine->side)], counterpart);
  here.exact_class = here.exact_class == there.exact_class ? here.exact_class : NULL;
  return here;
}
