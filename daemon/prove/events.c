#include "prove/events.h"

#include "base/text.h"
#include "model/names.h"
#include "prove/heap.h"
#include "prove/jdk.h"
#include "prove/lambda.h"

enum { LAMBDA_NESTING_LIMIT = 3 };

const Term *events_unknown_value(Terms *terms, const char *descriptor) {
  return term_symbol(terms, sort_of_descriptor(descriptor),
                     traits_of_descriptor(terms, descriptor));
}

static const Term *new_object(Terms *terms, const char *class, bool is_exact) {
  Traits traits = traits_of_sort(SORT_REFERENCE);
  traits.is_not_null = true;
  traits.is_exact = is_exact;
  traits.type = terms_intern(terms, class);
  return term_symbol(terms, SORT_REFERENCE, traits);
}

static const Member *creator_of(const Machine *machine) {
  return machine_frame(machine)->body->method;
}

static bool is_one_object_per_site(const Event *event) {
  return event->reference && event->reference->kind >= CONSTANT_DYNAMIC && !event->count;
}

// A site in a method that both versions have is already paired with itself, by that method's proof
// or for want of any change.
static bool may_share_identity(const Machine machines[SIDE_COUNT]) {
  const Mapping *mapping = machines[SIDE_OLD].world->mapping;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const Member *counterpart = mapping_member(mapping, side, creator_of(&machines[side]));
    if (machine_thread(&machines[side])->depth > 1 && counterpart &&
        counterpart != creator_of(&machines[side_opposite(side)]))
      return false;
  }
  return true;
}

static bool compare_targets(const Search *search, Machine machines[SIDE_COUNT]) {
  Arena *arena = search->world->terms->arena;
  Entry entry = {.descriptor = lambda_descriptor(machines[SIDE_NEW].event.reference, arena)};
  for (Side side = 0; side < SIDE_COUNT; side++)
    entry.bodies[side] =
        lambda_adapter(machines[side].event.reference, creator_of(&machines[side]), arena);
  if (!entry.bodies[SIDE_OLD] || !entry.bodies[SIDE_NEW] || search->nesting == LAMBDA_NESTING_LIMIT)
    return false;
  const Thread *old = machine_thread(&machines[SIDE_OLD]);
  Findings *findings = search->findings;
  Places outer = findings->creation;
  Search inner = *search;
  inner.nesting++;
  findings_inline_lambda(findings, old, lambda_target(machines[SIDE_OLD].event.reference)->target);
  findings->creation = findings_places(findings, old);
  explore(&inner, entry);
  findings->creation = outer;
  return true;
}

// The private method of its own class that the lambda calls, as its body is; or NULL.
static const Member *private_target(Machine *machine) {
  const Constant *handle = lambda_target(machine->event.reference);
  const Member *target = world_resolve(machine->world, machine->side, handle->target);
  return target && member_has(target, ACC_PRIVATE) && target->owner == creator_of(machine)->owner
             ? target
             : NULL;
}

static bool lambdas_match(const Search *search, Machine machines[SIDE_COUNT]) {
  const Event *event = &machines[SIDE_OLD].event;
  const Member *old = private_target(&machines[SIDE_OLD]),
               *new = private_target(&machines[SIDE_NEW]);
  if (!old || !new || mapping_member(search->world->mapping, SIDE_OLD, old) != new ||
      member_has(old, ACC_STATIC) != member_has(new, ACC_STATIC))
    return compare_targets(search, machines);
  findings_match_call(search->findings, machine_thread(&machines[SIDE_OLD]),
                      lambda_target(event->reference));
  return true;
}

// Whether the side calls, by receiver, an override of the other side's callee from that method's
// own package. Whatever overrides either of them then overrides both.
static bool calls_override(World *world, const Machine machines[SIDE_COUNT], Side side) {
  const Event *call = &machines[side].event, *other = &machines[side_opposite(side)].event;
  if (!call->is_virtual || !other->is_virtual || !call->callee || !other->callee)
    return false;
  const Member *lower = call->callee;
  const Member *upper = mapping_member(world->mapping, side_opposite(side), other->callee);
  if (!upper || upper == lower || !member_is_virtual(upper) ||
      !world_is_in_project(world, side, upper->owner->name) ||
      !world_is_in_project(world, side, lower->owner->name) ||
      !text_equal(upper->name, lower->name) || !text_equal(upper->descriptor, lower->descriptor))
    return false;
  return names_share_package(upper->owner->name, lower->owner->name) &&
         world_is_subtype(world, world_class_name(world, side, lower->owner->name),
                          world_class_name(world, side, upper->owner->name)) == YES;
}

bool events_match(const Search *search, Machine machines[SIDE_COUNT]) {
  const Event *old = &machines[SIDE_OLD].event, *new = &machines[SIDE_NEW].event;
  if (old->kind != new->kind || old->count != new->count || old->is_barrier != new->is_barrier)
    return false;
  if (old->name != new->name && !calls_override(search->world, machines, SIDE_OLD) &&
      !calls_override(search->world, machines, SIDE_NEW))
    return false;
  for (uint32_t i = 0; i < old->count; i++)
    if (old->kind == EVENT_INITIALISE ? old->operands[i] != new->operands[i]
                                      : !facts_same(search->world, machines[SIDE_OLD].state->facts,
                                                    old->operands[i], new->operands[i]))
      return false;
  if (is_one_object_per_site(old) && !may_share_identity(machines))
    return false;
  return old->kind != EVENT_LAMBDA || lambdas_match(search, machines);
}

bool events_is_idle_write(const Machine *machine) {
  const Event *event = &machine->event;
  if (event->kind != EVENT_WRITE || event->is_barrier || !event->reference)
    return false;
  const Term *held = heap_known(machine->state->memory,
                                (Location){event->name, event->operands[0], event->operands[1]});
  return held && facts_same(machine->world, machine->state->facts, held, event->operands[2]);
}

static bool may_react_to_exception(const Thread *thread) {
  for (const Frame *frame = thread->frames; frame < thread->frames + thread->depth; frame++)
    if (frame->lock || frame_is_guarded(frame))
      return true;
  return false;
}

State *events_fail(const Machine machines[SIDE_COUNT]) {
  const State *state = machines[SIDE_OLD].state;
  Terms *terms = machine_terms(&machines[SIDE_OLD]);
  if (!machines[SIDE_OLD].event.may_throw || (!may_react_to_exception(&state->sides[SIDE_OLD]) &&
                                              !may_react_to_exception(&state->sides[SIDE_NEW])))
    return NULL;
  State *thrown = state_copy(state, terms->arena);
  const Term *exception = new_object(terms, "java/lang/Throwable", false);
  thrown->memory = heap_unknown(terms);
  for (Side side = 0; side < SIDE_COUNT; side++) {
    Machine machine = machines[side];
    machine.state = thrown;
    machine_throw(&machine, exception);
  }
  return thrown;
}

const Term *events_result(Terms *terms, const Event *event) {
  switch (event->kind) {
  case EVENT_RAISE:
    return new_object(terms, event->name, true);
  case EVENT_ALLOCATE:
    return new_object(terms, (*event->slot)->traits.type, true);
  case EVENT_LAMBDA:
    return new_object(terms, traits_of_descriptor(terms, event->result).type, false);
  case EVENT_NEW_ARRAY:
    return term_make(
        terms, (Term){TERM_ARRAY, SORT_REFERENCE,
                      TERM_OPERANDS(new_object(terms, event->result, true), event->operands[0])});
  default:
    return event->result ? events_unknown_value(terms, event->result) : NULL;
  }
}

static const Term *memory_after(Terms *terms, const Term *memory, const Event *event) {
  switch (event->kind) {
  case EVENT_RAISE:
  case EVENT_ALLOCATE:
  case EVENT_LAMBDA:
  case EVENT_NEW_ARRAY:
    return memory;
  case EVENT_WRITE:
    if (event->is_barrier)
      return heap_unknown(terms);
    return heap_store(terms, memory,
                      (Location){event->name, event->operands[0], event->operands[1]},
                      event->operands[2]);
  default:
    return jdk_is_plain_constructor(event->callee) ? memory : heap_unknown(terms);
  }
}

void events_succeed(const Search *search, Machine machines[SIDE_COUNT]) {
  Terms *terms = search->world->terms;
  State *state = machines[SIDE_OLD].state;
  const Event *event = &machines[SIDE_OLD].event;
  if (event->kind == EVENT_CALL)
    findings_match_call(search->findings, &state->sides[SIDE_OLD], event->reference);
  if (is_one_object_per_site(event))
    findings_pair_sites(search->findings, state);
  for (uint32_t i = 0; event->kind == EVENT_INITIALISE && i < event->count; i++)
    state->facts =
        facts_assume(search->world, state->facts, condition_is_true(terms, event->operands[i]));
  const Term *result = events_result(terms, &machines[SIDE_NEW].event);
  state->memory = memory_after(terms, state->memory, event);
  for (Side side = 0; side < SIDE_COUNT; side++)
    machine_complete(&machines[side], result);
}
