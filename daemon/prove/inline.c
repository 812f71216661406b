#include "prove/inline.h"

#include "base/text.h"
#include "change/lookup.h"

// Looking into a larger callee that has not changed seldom finds the other side's event.
enum { UNCHANGED_SIZE_LIMIT = 200 };

static const Member *dispatch(Machine *machine, const char *receiver) {
  World *world = machine->world;
  if (!world_class(world, machine->side, receiver))
    return NULL;
  Landing landing = lookup_dispatch(mapping_program(world->mapping, machine->side), receiver,
                                    machine->event.callee);
  return landing.uncertain ? NULL : landing.member;
}

// The most specific class that the receiver is known to have, on the machine's side.
static const char *receiver_class(Machine *machine, bool *is_exact) {
  World *world = machine->world;
  const Traits *traits = &machine->event.operands[0]->traits;
  const char *named = machine->event.reference->owner;
  const char *known = traits->type ? world_name_on(world, machine->side, traits->type) : NULL;
  Table below = world_subtypes(world, machine->side, named);
  *is_exact = known && traits->is_exact && world_is_in_project(world, machine->side, known);
  return known && (*is_exact || table_has(&below, known)) ? known : named;
}

// Only project classes extend project classes, unless those are intercepted. But a lambda can
// implement any abstract method of an interface.
static const Member *find_virtual_target(Machine *machine, TextList *others) {
  World *world = machine->world;
  bool is_exact;
  const char *class = receiver_class(machine, &is_exact);
  if (!world_is_in_project(world, machine->side, class))
    return NULL;
  const Member *target = dispatch(machine, class);
  if (is_exact || !target)
    return target;
  Table subtypes = world_subtypes(world, machine->side, class);
  TABLE_EACH (entry, subtypes) {
    const char *name = (const char *)entry->key.data;
    const char *old =
        machine->side == SIDE_OLD ? name : mapping_class_name(world->mapping, SIDE_NEW, name);
    if (dispatch(machine, name) != target)
      LIST_PUSH(world->terms->arena, others, old ? old : name);
  }
  return target;
}

static bool is_running(const Thread *thread, const Body *body) {
  for (uint32_t i = 0; i < thread->depth; i++)
    if (thread->frames[i].body == body)
      return true;
  return false;
}

static const Member *counterpart_of(Machine *machine, const Member *method) {
  World *world = machine->world;
  const char *class = mapping_class_name(world->mapping, machine->side, method->owner->name);
  if (class)
    world_class(world, side_opposite(machine->side), class);
  return mapping_member(world->mapping, machine->side, method);
}

static bool may_have_changed(Machine *machine, const Member *method) {
  const Member *other = counterpart_of(machine, method);
  if (!other)
    return true;
  const Mapping *mapping = machine->world->mapping;
  const ProgramEntry *here =
      program_entry(mapping_program(mapping, machine->side), method->owner->name);
  const ProgramEntry *there =
      program_entry(mapping_program(mapping, side_opposite(machine->side)), other->owner->name);
  return !there || !digest_equal(here->digest, there->digest);
}

static Inlining find_candidate(Machine *machine, bool only_changed) {
  const Event *call = &machine->event;
  const Thread *thread = machine_thread(machine);
  Inlining found = {0};
  if (machine->stop != AT_EVENT || call->kind != EVENT_CALL || !call->callee ||
      thread->depth == FRAME_LIMIT)
    return found;
  const Member *target =
      call->is_virtual ? find_virtual_target(machine, &found.other_receivers) : call->callee;
  if (!target || !world_is_in_project(machine->world, machine->side, target->owner->name))
    return found;
  const Body *body = bodies_get(machine->world->bodies, target);
  if (!body || is_running(thread, body))
    return found;
  if (may_have_changed(machine, target) ||
      (!only_changed && body->code->instructions.count <= UNCHANGED_SIZE_LIMIT))
    found.body = body;
  return found;
}

static int count_namesakes(const Body *body, const Member *method) {
  int calls = 0;
  LIST_EACH (instruction, body->code->instructions)
    calls += instruction->opcode >= OP_INVOKEVIRTUAL && instruction->opcode <= OP_INVOKEINTERFACE &&
             text_equal(instruction->constant->name, method->name) &&
             text_equal(instruction->constant->descriptor, method->descriptor);
  return calls;
}

// Whether the methods that this side is in have more calls to `method` than the other side's.
static bool has_surplus_call(const Machine *machine, const Member *method) {
  int surplus = 0;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const Thread *thread = &machine->state->sides[side];
    for (uint32_t i = 0; i < thread->depth; i++)
      surplus += (side == machine->side ? 1 : -1) * count_namesakes(thread->frames[i].body, method);
  }
  return surplus > 0;
}

// Higher for a callee that is likelier to lead to the other side's call.
static int promise(Machine *machine, const Body *own, const Body *other) {
  const Member *counterpart = counterpart_of(machine, own->method);
  if (!counterpart)
    return 4;
  if (counterpart == other->method)
    return 0;
  return 2 * (count_namesakes(own, other->method) > 0) + has_surplus_call(machine, own->method);
}

void inline_choose(Machine machines[SIDE_COUNT], bool only_changed, Inlining out[SIDE_COUNT]) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    out[side] = find_candidate(&machines[side], only_changed);
  const Body *old = out[SIDE_OLD].body, *new = out[SIDE_NEW].body;
  if (!old || !new)
    return;
  // Other arguments to the same code are a real difference, far more often than not.
  bool is_same_code = counterpart_of(&machines[SIDE_OLD], old->method) == new->method &&
                      !may_have_changed(&machines[SIDE_OLD], old->method);
  int lead = promise(&machines[SIDE_OLD], old, new) - promise(&machines[SIDE_NEW], new, old);
  out[SIDE_OLD].body = lead < 0 || is_same_code ? NULL : old;
  out[SIDE_NEW].body = lead > 0 || is_same_code ? NULL : new;
}

void inline_unmatchable(Machine machines[SIDE_COUNT], Inlining out[SIDE_COUNT]) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    Machine *machine = &machines[side];
    const Member *callee = machine->stop == AT_EVENT ? machine->event.callee : NULL;
    out[side] =
        callee && !counterpart_of(machine, callee) ? find_candidate(machine, true) : (Inlining){0};
    // Waiting for the mismatch charges other receivers to a later, and so sharper, place.
    if (out[side].other_receivers.count)
      out[side].body = NULL;
  }
}

static bool look_alike(const Code *a, const Code *b) {
  if (a->instructions.count != b->instructions.count)
    return false;
  for (size_t i = 0; i < a->instructions.count; i++) {
    const Instruction *x = &a->instructions.items[i], *y = &b->instructions.items[i];
    if (x->opcode != y->opcode || x->operand != y->operand ||
        (x->constant && x->constant->number != y->constant->number))
      return false;
  }
  return true;
}

// Looking into it keeps what is known of the fields of the object under construction.
static bool constructs_in_constructor(const Machine *machine) {
  const Member *callee = machine->event.callee;
  return callee && member_is_constructor(callee) &&
         member_is_constructor(machine_thread(machine)->frames[0].body->method);
}

void inline_rewritten(Machine machines[SIDE_COUNT], Inlining out[SIDE_COUNT]) {
  bool constructs = constructs_in_constructor(&machines[SIDE_OLD]);
  for (Side side = 0; side < SIDE_COUNT; side++)
    out[side] = find_candidate(&machines[side], !constructs);
  const Body *old = out[SIDE_OLD].body, *new = out[SIDE_NEW].body;
  if (!old || !new || (!constructs && look_alike(old->code, new->code)))
    out[SIDE_OLD].body = out[SIDE_NEW].body = NULL;
}
