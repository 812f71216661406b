// Every call that the prover may match must run corresponding methods on corresponding receivers.
// Where it does not, and no proposal has a part in that, the differ reports an LCm.
#include "base/text.h"
#include "change/ancestry.h"
#include "prove/mapping_parts.h"

// A class in both versions. An interface stands for the lambdas and proxies that implement it.
typedef struct Receiver {
  const Mapping *mapping;
  const Ancestry *ancestries[SIDE_COUNT];
  Arena *arena;
} Receiver;

// A call on a receiver. Where it lands is NULL if that is nowhere, or in a missing supertype.
typedef struct Call {
  const Member *resolved[SIDE_COUNT], *landings[SIDE_COUNT];
} Call;

static bool has_part_in(const Receiver *receiver, const Proposal *proposal, const Call *call) {
  const Mapping *mapping = receiver->mapping;
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    const Member *resolved = call->resolved[side];
    const Member *landing = call->landings[side];
    Bytes class = bytes_of_text(receiver->ancestries[side]->class->name);
    if (mapping_concerns_class(mapping, proposal, side, class) ||
        (resolved->owner && mapping_concerns(mapping, proposal, side, resolved)) ||
        (landing && mapping_concerns(mapping, proposal, side, landing)))
      return true;
  }
  return false;
}

static bool refuse(const Receiver *receiver, const Call *call, bool members) {
  bool found = false;
  LIST_EACH (proposal, receiver->mapping->proposals)
    if (((*proposal)->members[SIDE_OLD] != NULL) == members &&
        has_part_in(receiver, *proposal, call)) {
      (*proposal)->refusal = "a call would land on another method";
      found = true;
    }
  return found;
}

// Without a default method, a call lands on the abstract one, which a lambda implements.
static const Member *landing_of(const Ancestry *ancestry, const Member *resolved) {
  const Member *selected = ancestry_dispatch(ancestry, resolved).member;
  return selected ? selected
                  : ancestry_method(ancestry, resolved->name, resolved->descriptor).member;
}

static void compare_call(const Receiver *receiver, const Member *old, const Member *new) {
  Call call = {.resolved = {old, new}};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    call.landings[side] = landing_of(receiver->ancestries[side], call.resolved[side]);
  const Member *before = call.landings[SIDE_OLD];
  const Member *after = call.landings[SIDE_NEW];
  bool same = before && after ? mapping_member(receiver->mapping, SIDE_OLD, before) == after
                              : before == after;
  // A class may well stand once the proposals about members are gone.
  if (!same && !refuse(receiver, &call, true))
    refuse(receiver, &call, false);
}

// A virtual call matches any with the counterpart's name and descriptor, whichever type it names;
// or with its own, if there is no counterpart.
static void compare_calls_of(const Receiver *receiver, const Member *old) {
  const Mapping *mapping = receiver->mapping;
  const Member *mapped = mapping_member(mapping, SIDE_OLD, old);
  const char *name = mapped ? mapped->name : old->name;
  const char *descriptor =
      mapped ? mapped->descriptor
             : mapping_descriptor(mapping, SIDE_OLD, old->descriptor, receiver->arena);
  if (!descriptor)
    return;
  TABLE_EACH (type, receiver->ancestries[SIDE_NEW]->types) {
    const Member *new = type->value ? class_method(type->value, name, descriptor) : NULL;
    if (!new || !(new == mapped || (member_is_virtual(new) &&
                                    (member_is_virtual(old) || member_is_virtual(mapped)))))
      continue;
    // A call that ran a method with no counterpart is never taken to be the same.
    const Member *landing = landing_of(receiver->ancestries[SIDE_OLD], old);
    if (mapped || (landing && mapping_member(mapping, SIDE_OLD, landing)))
      compare_call(receiver, old, new);
  }
}

// A missing supertype may declare any method, and call it.
static void compare_hidden_call(const Receiver *receiver, Side side, const Member *method) {
  if (!member_is_virtual(method) ||
      !ancestry_may_hide(receiver->ancestries[side], method->name, method->descriptor))
    return;
  Member hidden = {
      .name = method->name, .descriptor = method->descriptor, .declaration.flags = ACC_PUBLIC};
  // Since no library names the project's classes, the descriptor is the same on both sides.
  if (text_equal(method->descriptor,
                 mapping_descriptor(receiver->mapping, side, method->descriptor, receiver->arena)))
    compare_call(receiver, &hidden, &hidden);
}

static void compare_methods(const Receiver *receiver, Side side, const Class *class) {
  LIST_EACH (method, class->methods) {
    if (side == SIDE_OLD && !member_has(method, ACC_STATIC) && *method->name != '<')
      compare_calls_of(receiver, method);
    compare_hidden_call(receiver, side, method);
  }
}

static void compare_receiver(const Mapping *mapping, const char *old_name) {
  const char *names[SIDE_COUNT] = {old_name, mapping_class_name(mapping, SIDE_OLD, old_name)};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    if (!names[side] || !program_class(mapping_program(mapping, side), names[side]))
      return;
  Receiver receiver = {.mapping = mapping, .arena = arena_new()};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    receiver.ancestries[side] =
        ancestry_of(mapping_program(mapping, side), names[side], receiver.arena);
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    TABLE_EACH (type, receiver.ancestries[side]->types)
      if (type->value)
        compare_methods(&receiver, side, type->value);
  arena_free(receiver.arena);
}

// Adds the old names of a class and of those below it.
static void add_receivers(const Mapping *mapping, Side side, const char *name, Arena *arena,
                          Table *out) {
  Table below = {0};
  program_subtypes(mapping_program(mapping, side), name, arena, &below);
  for (size_t i = 0; i < below.entries.count; i++) {
    const char *found = table_key(&below, i);
    const char *old = side == SIDE_OLD ? found : mapping_class_name(mapping, side, found);
    if (old)
      table_add(arena, out, old);
  }
}

// Whether a mapped class's name is in use on the other side too, as when two swap names.
static bool reuses_class_names(const Mapping *mapping) {
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    for (size_t i = 0; i < mapping->classes[side].entries.count; i++)
      if (program_find(mapping_program(mapping, side_opposite(side)),
                       table_key(&mapping->classes[side], i)))
        return true;
  return false;
}

static bool has_method_with_mapped_type(const Mapping *mapping, const Class *class) {
  LIST_EACH (method, class->methods)
    TABLE_EACH (entry, mapping->classes[SIDE_OLD])
      if (mapping_concerns(mapping, entry->value, SIDE_OLD, method))
        return true;
  return false;
}

// A class's new name also changes each method that has it in its descriptor.
static void add_mentioners(const Mapping *mapping, Arena *arena, Table *out) {
  Program *before = mapping_program(mapping, SIDE_OLD);
  bool unchanged_too = reuses_class_names(mapping);
  TABLE_EACH (slot, before->entries) {
    const ProgramEntry *old = slot->value;
    const ProgramEntry *new = program_entry(mapping_program(mapping, SIDE_NEW), old->name);
    if (!unchanged_too && new &&digest_equal(old->digest, new->digest))
      continue;
    const Class *class = program_class(before, old->name);
    if (class && has_method_with_mapped_type(mapping, class))
      add_receivers(mapping, SIDE_OLD, old->name, arena, out);
  }
}

static bool bears_on_dispatch(const Proposal *proposal) {
  const Member *member = proposal->members[SIDE_OLD];
  return !member || (member_is_method(member) && !member_has(member, ACC_STATIC));
}

bool mapping_check_dispatch(const Mapping *mapping) {
  Arena *arena = arena_new();
  Table receivers = {0};
  LIST_EACH (proposal, mapping->proposals)
    for (Side side = SIDE_OLD; side < SIDE_COUNT && bears_on_dispatch(*proposal); side++)
      add_receivers(mapping, side, (*proposal)->classes[side]->name, arena, &receivers);
  if (mapping->classes[SIDE_OLD].entries.count)
    add_mentioners(mapping, arena, &receivers);
  for (size_t i = 0; i < receivers.entries.count; i++)
    compare_receiver(mapping, table_key(&receivers, i));
  arena_free(arena);
  LIST_EACH (proposal, mapping->proposals)
    if ((*proposal)->refusal)
      return false;
  return true;
}
