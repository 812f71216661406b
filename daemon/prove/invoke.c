// Calls, call sites, and constants that take linking.
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "change/descriptor.h"
#include "prove/initialisation.h"
#include "prove/jdk.h"
#include "prove/lambda.h"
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

static const char *result_of(Machine *machine, const char *descriptor) {
  const char *result = strchr(world_descriptor(machine->world, machine->side, descriptor), ')') + 1;
  return *result == 'V' ? NULL : result;
}

// A call by receiver to a method that any package can override goes by its name alone.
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
  if (!is_virtual || !member_has(callee, ACC_PUBLIC | ACC_PROTECTED))
    return text_format(arena, "%d %s", is_virtual, world_member_name(world, side, callee));
  const Member *new = side == SIDE_OLD ? mapping_member(world->mapping, side, callee) : NULL;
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
  const Body *caller = machine_frame(machine)->body;
  if (callee && asks_who_calls(callee))
    name = text_format(machine_terms(machine)->arena, "%s from %s %d", name,
                       world_class_name(machine->world, machine->side, caller->method->owner->name),
                       caller->is_adapter);
  machine_stop_at(machine, (Event){EVENT_CALL, terms_intern(machine_terms(machine), name), operands,
                                   count, count, result_of(machine, reference.descriptor),
                                   .may_throw = true, .reference = instruction->constant,
                                   .callee = callee, .is_virtual = is_virtual});
}

static void write_constant(Machine *machine, Buffer *out, const Constant *constant) {
  World *world = machine->world;
  Side side = machine->side;
  bool is_member = constant->kind >= CONSTANT_FIELD && constant->kind <= CONSTANT_INTERFACE_METHOD;
  const Member *member = is_member ? world_resolve(world, side, constant) : NULL;
  buffer_format(out, "(%d %" PRId64, constant->kind, constant->number);
  const char *texts[] = {
      constant->text,
      constant->owner ? world_class_name(world, side, constant->owner) : NULL,
      member ? world_member_name(world, side, member) : constant->name,
      constant->descriptor ? world_descriptor(world, side, constant->descriptor) : NULL,
  };
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    if (texts[i])
      buffer_format(out, " %zu:%s", strlen(texts[i]), texts[i]);
  if (constant->target)
    write_constant(machine, out, constant->target);
  LIST_EACH (argument, constant->arguments)
    write_constant(machine, out, *argument);
  buffer_format(out, ")");
}

// A lambda's site names the method that it implements, which the mapping may rename.
static const char *implemented_name(Machine *machine, const Constant *site) {
  Constant method = {
      CONSTANT_INTERFACE_METHOD, .name = site->name,
      .owner = traits_of_descriptor(machine_terms(machine), strchr(site->descriptor, ')') + 1).type,
      .descriptor = site->arguments.items[0]->descriptor};
  const Member *member = machine->side == SIDE_OLD && method.owner && method.descriptor
                             ? world_resolve(machine->world, SIDE_OLD, &method)
                             : NULL;
  const Member *new = member ? mapping_member(machine->world->mapping, SIDE_OLD, member) : NULL;
  return new ? new->name : site->name;
}

void step_dynamic(Machine *machine, const Constant *constant) {
  bool is_site = constant->kind == CONSTANT_CALL_SITE;
  uint32_t count = is_site ? descriptor_parameter_count(constant->descriptor) : 0;
  if (is_site && jdk_call_site(machine, constant, count))
    return;
  Event event = {.kind = EVENT_CALL,
                 .operands = machine_top(machine, count),
                 .count = count,
                 .pops = count,
                 .result = "Ljava/lang/Object;",
                 .may_throw = true,
                 .reference = constant};
  if (constant->kind >= CONSTANT_DYNAMIC)
    event.result = is_site ? result_of(machine, constant->descriptor)
                           : world_descriptor(machine->world, machine->side, constant->descriptor);
  Constant named = lambda_normalised(constant, machine_terms(machine)->arena);
  if (lambda_target(constant)) {
    event.kind = EVENT_LAMBDA;
    event.may_throw = false;
    named = lambda_without_target(constant, machine_terms(machine)->arena);
    named.name = implemented_name(machine, constant);
  }
  Buffer name = {.arena = machine_terms(machine)->arena};
  write_constant(machine, &name, &named);
  event.name = terms_intern(machine_terms(machine), buffer_text(&name));
  machine_stop_at(machine, event);
}
