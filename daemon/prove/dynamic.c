// Call sites, and constants that take linking.
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "change/descriptor.h"
#include "prove/jdk.h"
#include "prove/lambda.h"
#include "prove/step.h"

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

static bool is_bootstrapped_by(const Constant *constant, const char *class) {
  return constant->kind >= CONSTANT_DYNAMIC && text_equal(constant->target->target->owner, class);
}

static bool is_record_method(const Constant *site) {
  return is_bootstrapped_by(site, "java/lang/runtime/ObjectMethods") && site->arguments.count >= 2;
}

// Any other may keep the names that it is given, as a record's toString and a serializable lambda
// do.
static bool ignores_names(const Constant *constant) {
  if (is_record_method(constant))
    return !text_equal(constant->name, "toString");
  return constant->kind < CONSTANT_DYNAMIC ||
         (lambda_is_site(constant) && !lambda_is_serializable(constant)) ||
         is_bootstrapped_by(constant, "java/lang/runtime/SwitchBootstraps") ||
         is_bootstrapped_by(constant, "java/lang/invoke/StringConcatFactory");
}

typedef struct Renaming {
  World *world;
  bool found;
} Renaming;

static void find_renaming(const Constant *constant, void *context) {
  Renaming *renaming = context;
  World *world = renaming->world;
  const Class *class = constant->owner ? world_class(world, SIDE_OLD, constant->owner) : NULL;
  renaming->found |=
      class && (mapping_class_successor(world->mapping, class) ||
                (constant->name &&
                 mapping_successor(world->mapping, world_resolve(world, SIDE_OLD, constant))));
}

// Whether the old side hands its bootstrap method a name that the new side cannot.
static bool shows_old_name(Machine *machine, const Constant *constant, const Constant *mapped) {
  if (machine->side == SIDE_NEW || ignores_names(constant))
    return false;
  const Class *caller = machine_frame(machine)->body->method->owner;
  Renaming renaming = {machine->world,
                       !text_equal(constant->name, mapped->name) ||
                           mapping_class_successor(machine->world->mapping, caller)};
  constant_visit(constant, find_renaming, &renaming);
  return renaming.found;
}

// Only toString uses the names of a record's components, which come second.
static void drop_component_names(Constant *site, Arena *arena) {
  site->arguments.items = arena_copy(arena, (const void *)site->arguments.items,
                                     site->arguments.count * sizeof(const Constant *));
  site->arguments.items[1] = site->arguments.items[0];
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
    event.result = is_site ? step_result_of(machine, constant->descriptor)
                           : world_descriptor(machine->world, machine->side, constant->descriptor);
  Constant named = lambda_normalised(constant, machine_terms(machine)->arena);
  if (lambda_target(constant)) {
    event.kind = EVENT_LAMBDA;
    event.may_throw = false;
    named = lambda_without_target(constant, machine_terms(machine)->arena);
  }
  if (lambda_is_site(constant))
    named.name = implemented_name(machine, constant);
  if (is_record_method(constant) && ignores_names(constant))
    drop_component_names(&named, machine_terms(machine)->arena);
  Buffer name = {.arena = machine_terms(machine)->arena};
  if (shows_old_name(machine, constant, &named))
    buffer_format(&name, "renamed ");
  write_constant(machine, &name, &named);
  event.name = terms_intern(machine_terms(machine), buffer_text(&name));
  machine_stop_at(machine, event);
}
