// Calls.
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "change/descriptor.h"
#include "prove/initialisation.h"
#include "prove/jdk.h"
#include "prove/step.h"

const Member *step_resolve(Machine *machine, const Constant *reference, bool is_static) {
  World *world = machine->world;
  const Member *member = world_resolve(world, machine->side, reference);
  const Class *from = machine_frame(machine)->body->method->owner;
  if (member && (member_has(member, ACC_STATIC) != is_static ||
                 !world_may_access(world, machine->side, from, member)))
    machine_fail(machine, "the code would not link");
  if (!member && world_lacks(world, machine->side, reference))
    machine_fail(machine, "the code refers to a member that is gone");
  return member;
}

const char *step_result_of(Machine *machine, const char *descriptor) {
  const char *result = strchr(world_descriptor(machine->world, machine->side, descriptor), ')') + 1;
  return *result == 'V' ? NULL : result;
}

static bool is_open(const Member *method) {
  return member_has(method, ACC_PUBLIC | ACC_PROTECTED);
}

// A call by receiver to a method that any package can override, in both versions, goes by its name
// alone.
static const char *call_name(Machine *machine, const Constant *reference, const Member *callee,
                             bool is_virtual) {
  World *world = machine->world;
  Side side = machine->side;
  Arena *arena = world->terms->arena;
  const char *descriptor = world_descriptor(world, side, reference->descriptor);
  if (!callee)
    return text_format(arena, "?%d %s.%s%s", is_virtual,
                       world_class_name(world, side, reference->owner), reference->name,
                       descriptor);
  const Member *other = mapping_member(world->mapping, side, callee);
  if (!is_virtual || !is_open(callee) || (other && !is_open(other)))
    return text_format(arena, "%d %s", is_virtual, world_member_name(world, side, callee));
  const Member *new = side == SIDE_OLD ? other : NULL;
  // The reference's own descriptor counts if the method is signature-polymorphic.
  bool is_mapped = new &&world_is_in_project(world, side, callee->owner->name);
  return text_format(arena, "%s%s", (new ? new : callee)->name,
                     is_mapped ? new->descriptor : descriptor);
}

static bool asks_who_calls(const Member *callee) {
  LIST_EACH (annotation, callee->declaration.annotations)
    if (text_ends_with(*annotation, "/reflect/CallerSensitive"))
      return true;
  return false;
}

// A check of access goes by the caller's package and nest too.
static const char *caller_name(Machine *machine) {
  const Body *body = machine_frame(machine)->body;
  const Class *class = body->method->owner;
  const char *nest = class->nest_host ? class->nest_host : class->name;
  return text_format(machine_terms(machine)->arena, "%s in %s in %.*s %d",
                     world_class_name(machine->world, machine->side, class->name),
                     world_class_name(machine->world, machine->side, nest),
                     (int)(path_name(class->name) - class->name), class->name, body->is_adapter);
}

// Since Java 1.0.2, a call to a superclass's method starts from the direct superclass.
static Constant effective_reference(Machine *machine, const Instruction *instruction) {
  Constant reference = *instruction->constant;
  const Class *class = machine_frame(machine)->body->method->owner;
  if (instruction->opcode == OP_INVOKESPECIAL && reference.kind == CONSTANT_METHOD &&
      class->super && *reference.name != '<' && !text_equal(reference.owner, class->name))
    reference.owner = class->super;
  return reference;
}

void step_invoke(Machine *machine, const Instruction *instruction) {
  Constant reference = effective_reference(machine, instruction);
  bool is_static = instruction->opcode == OP_INVOKESTATIC;
  uint32_t count = descriptor_parameter_count(reference.descriptor) + !is_static;
  const Term **operands = (const Term **)machine_top(machine, count);
  const Member *callee = step_resolve(machine, &reference, is_static);
  if (machine->stop == STUCK)
    return;
  if (is_static ? !initialisation_require(machine, callee ? callee->owner->name : reference.owner)
                : !machine_require_not_null(machine, operands[0]))
    return;
  if (jdk_call(machine, &reference, callee, count))
    return;
  if (!is_static && operands[0]->op == TERM_UNINITIALISED) {
    machine_stop_at(machine, (Event){EVENT_ALLOCATE, operands[0]->name, .slot = operands});
    return;
  }
  if (callee && member_is_constructor(callee) && !callee->owner->super) {
    machine_finish(machine, count, NULL); // Object's does nothing.
    return;
  }
  bool is_virtual = !is_static && instruction->opcode != OP_INVOKESPECIAL &&
                    !(callee && member_has(callee, ACC_PRIVATE));
  const char *name = call_name(machine, &reference, callee, is_virtual);
  if (callee && asks_who_calls(callee))
    name = text_format(machine_terms(machine)->arena, "%s from %s", name, caller_name(machine));
  machine_stop_at(machine, (Event){EVENT_CALL, terms_intern(machine_terms(machine), name), operands,
                                   count, count, step_result_of(machine, reference.descriptor),
                                   .may_throw = true, .reference = instruction->constant,
                                   .callee = callee, .is_virtual = is_virtual});
}
