#include "prove/mapping_parts.h"

#include <string.h>

#include "base/text.h"
#include "change/descriptor.h"
#include "change/lookup.h"
#include "change/references.h"
#include "classfile/classfile.h"

#define KEY_OF(value) ((Bytes){(const uint8_t *)&(value), sizeof(value)})

static const Proposal *proposal_for(const Table *table, Bytes key) {
  const TableEntry *entry = table_find(table, key);
  return entry ? entry->value : NULL;
}

Program *mapping_program(const Mapping *mapping, Side side) {
  return pairing_program(mapping->pairing, side);
}

const char *mapping_class_name(const Mapping *mapping, Side from, const char *name) {
  Side to = side_opposite(from);
  const Proposal *proposal = table_get(&mapping->classes[from], name);
  if (proposal)
    return proposal->classes[to]->name;
  const char *paired = pairing_class_name(mapping->pairing, from, name);
  return paired && !table_has(&mapping->classes[to], paired) ? paired : NULL;
}

const Class *mapping_class(const Mapping *mapping, Side from, const Class *class) {
  const char *name = mapping_class_name(mapping, from, class->name);
  return name ? program_find(mapping_program(mapping, side_opposite(from)), name) : NULL;
}

static bool maps_classes(const Mapping *mapping) {
  return mapping->classes[SIDE_OLD].entries.count > 0;
}

const char *mapping_descriptor(const Mapping *mapping, Side from, const char *descriptor,
                               Arena *arena) {
  if (!maps_classes(mapping))
    return pairing_descriptor(mapping->pairing, from, descriptor, arena);
  Buffer out = {.arena = arena};
  const char *rest = descriptor;
  for (Bytes name; descriptor_next_class(&descriptor, &name); rest = descriptor) {
    const char *start = (const char *)name.data;
    const char *mapped = mapping_class_name(mapping, from, text_slice(arena, start, name.size));
    if (!mapped)
      return NULL;
    buffer_format(&out, "%.*s%s", (int)(start - rest), rest, mapped);
  }
  buffer_add(&out, rest, strlen(rest));
  return buffer_text(&out);
}

// The name on `side` that the pairing gives to the proposal's class of the other side, or NULL.
static const char *displaced_by(const Mapping *mapping, const Proposal *proposal, Side side) {
  Side other = side_opposite(side);
  return pairing_class_name(mapping->pairing, other, proposal->classes[other]->name);
}

bool mapping_concerns_class(const Mapping *mapping, const Proposal *proposal, Side side,
                            Bytes name) {
  if (proposal->members[side])
    return false;
  const char *displaced = displaced_by(mapping, proposal, side);
  return bytes_equal(name, bytes_of_text(proposal->classes[side]->name)) ||
         (displaced && bytes_equal(name, bytes_of_text(displaced)));
}

static bool touches_name(const Mapping *mapping, Side side, Bytes name) {
  return table_find(&mapping->classes[side], name) || table_find(&mapping->displaced[side], name);
}

static bool touches_descriptor(const Mapping *mapping, Side side, const char *descriptor) {
  for (Bytes name; descriptor_next_class(&descriptor, &name);)
    if (touches_name(mapping, side, name))
      return true;
  return false;
}

static bool names_touched_class(const Mapping *mapping, Side side, const Member *member) {
  return maps_classes(mapping) &&
         (touches_name(mapping, side, bytes_of_text(member->owner->name)) ||
          touches_descriptor(mapping, side, member->descriptor));
}

// The differ has not compared such namesakes, so they correspond only if they are alike.
static const Member *namesake_under_mapping(const Mapping *mapping, Side from,
                                            const Member *member) {
  Arena *arena = arena_new();
  const Class *class = mapping_class(mapping, from, member->owner);
  const char *descriptor = mapping_descriptor(mapping, from, member->descriptor, arena);
  const Member *other = NULL;
  if (class && descriptor)
    other =
        (member_is_method(member) ? class_method : class_field)(class, member->name, descriptor);
  arena_free(arena);
  return other && !mapping_check_alike(member, other) ? other : NULL;
}

// The counterpart that a member would have if only classes were proposed.
static const Member *namesake(const Mapping *mapping, Side from, const Member *member) {
  if (names_touched_class(mapping, from, member))
    return namesake_under_mapping(mapping, from, member);
  const Member *paired = pairing_member(mapping->pairing, from, member);
  return paired && !names_touched_class(mapping, side_opposite(from), paired) ? paired : NULL;
}

const Member *mapping_member(const Mapping *mapping, Side from, const Member *member) {
  Side to = side_opposite(from);
  const Proposal *proposal = proposal_for(&mapping->members[from], KEY_OF(member));
  if (proposal)
    return proposal->members[to];
  const Member *other = namesake(mapping, from, member);
  return proposal_for(&mapping->members[to], KEY_OF(other)) ? NULL : other;
}

const Class *mapping_class_successor(const Mapping *mapping, const Class *old) {
  const Proposal *proposal = table_get(&mapping->classes[SIDE_OLD], old->name);
  return proposal ? proposal->classes[SIDE_NEW] : NULL;
}

const Member *mapping_successor(const Mapping *mapping, const Member *old) {
  const Member *new =
      old && mapping->proposals.count ? mapping_member(mapping, SIDE_OLD, old) : NULL;
  return new &&new != pairing_member(mapping->pairing, SIDE_OLD, old) ? new : NULL;
}

bool mapping_concerns(const Mapping *mapping, const Proposal *proposal, Side side,
                      const Member *member) {
  if (proposal->members[side]) {
    const Member *other = proposal->members[side_opposite(side)];
    return member == proposal->members[side] || other == namesake(mapping, side, member);
  }
  const char *descriptor = member->descriptor;
  for (Bytes name; descriptor_next_class(&descriptor, &name);)
    if (mapping_concerns_class(mapping, proposal, side, name))
      return true;
  return mapping_concerns_class(mapping, proposal, side, bytes_of_text(member->owner->name));
}

static bool touches_member(const Mapping *mapping, Side side, const Member *member) {
  if (!member)
    return false;
  if (proposal_for(&mapping->members[side], KEY_OF(member)) ||
      names_touched_class(mapping, side, member))
    return true;
  return mapping_member(mapping, side, member) != pairing_member(mapping->pairing, side, member);
}

// A reference that stays as it is may come to land on a mapped member, so both sides count.
static bool touches_reference(const Mapping *mapping, const char *owner, const char *name,
                              const char *descriptor) {
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    Landing landing = (*descriptor == '(' ? lookup_method : lookup_field)(
        mapping_program(mapping, side), owner, name, descriptor);
    if (touches_member(mapping, side, landing.member))
      return true;
  }
  return false;
}

// A lambda's call site names the method that it implements, in the interface that it returns.
static bool touches_implemented(const Mapping *mapping, const Constant *site, Arena *arena) {
  const char *result = strchr(site->descriptor, ')');
  Bytes name;
  if (!result || !descriptor_next_class(&result, &name))
    return false;
  const char *interface = text_slice(arena, (const char *)name.data, name.size);
  LIST_EACH (argument, site->arguments)
    if ((*argument)->kind == CONSTANT_METHOD_TYPE &&
        touches_reference(mapping, interface, site->name, (*argument)->descriptor))
      return true;
  return false;
}

static bool touches_constant(const Mapping *mapping, const Constant *constant, Arena *arena) {
  const char *owner = constant->owner;
  if (owner && (*owner == '[' ? touches_descriptor(mapping, SIDE_OLD, owner)
                              : touches_name(mapping, SIDE_OLD, bytes_of_text(owner))))
    return true;
  if (!constant->descriptor)
    return false;
  if (touches_descriptor(mapping, SIDE_OLD, constant->descriptor))
    return true;
  if (constant->kind == CONSTANT_CALL_SITE)
    return touches_implemented(mapping, constant, arena);
  return owner && touches_reference(mapping, owner, constant->name, constant->descriptor);
}

typedef struct Search {
  const Mapping *mapping;
  Arena *arena;
  bool found;
} Search;

static void search_constant(const Constant *constant, void *context) {
  Search *search = context;
  search->found = search->found || touches_constant(search->mapping, constant, search->arena);
}

// False if it is plain from the constant pool that no code of the class names a mapped member.
static bool may_name_member(const Mapping *mapping, const Class *class) {
  LIST_EACH (proposal, mapping->proposals)
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
      if (!(*proposal)->members[side] ||
          classfile_has_text(class, (*proposal)->members[side]->name))
        return true;
  return false;
}

bool mapping_touches(const Mapping *mapping, const Member *method) {
  if (!may_name_member(mapping, method->owner))
    return false;
  if (touches_member(mapping, SIDE_OLD, method))
    return true;
  if (!method->code)
    return false;
  Search search = {.mapping = mapping, .arena = arena_new()};
  const Code *code;
  Error ignored;
  if (code_decode(method, search.arena, &code, &ignored))
    references_visit(code, search_constant, &search);
  else
    search.found = true;
  arena_free(search.arena);
  return search.found;
}

static uint64_t hash_pair(const Class *const *classes, const Member *const *members) {
  uint64_t hash = 0;
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    hash = hash_text(hash, classes[side]->name);
    if (members[side])
      hash = hash_text(hash_text(hash, members[side]->name), members[side]->descriptor);
  }
  return hash;
}

uint64_t mapping_hash(const Mapping *mapping) {
  uint64_t sum = 0;
  LIST_EACH (pair, *pairing_renumbered(mapping->pairing))
    sum += hash_pair(pair->classes, pair->methods);
  LIST_EACH (proposal, mapping->proposals)
    sum += hash_pair((*proposal)->classes, (*proposal)->members);
  return sum;
}

static void enter(Mapping *mapping, Proposal *proposal, Side side, Arena *arena) {
  const Member *member = proposal->members[side];
  if (member) {
    TableEntry *entry = table_enter(arena, &mapping->members[side], KEY_OF(member));
    if (!entry->value)
      entry->value = proposal;
    return;
  }
  table_put(arena, &mapping->classes[side], proposal->classes[side]->name, proposal);
  const char *displaced = displaced_by(mapping, proposal, side);
  if (displaced)
    table_add(arena, &mapping->displaced[side], displaced);
}

static void admit(Mapping *mapping, Proposal *proposal, Arena *arena) {
  LIST_EACH (rival, mapping->proposals)
    if (!proposal->refusal)
      proposal->refusal = mapping_check_rival(mapping, proposal, *rival);
  if (proposal->refusal)
    return;
  LIST_PUSH(arena, &mapping->proposals, proposal);
  enter(mapping, proposal, SIDE_OLD, arena);
  enter(mapping, proposal, SIDE_NEW, arena);
}

static bool check_hierarchies(const Mapping *mapping) {
  bool all_stand = true;
  LIST_EACH (proposal, mapping->proposals) {
    (*proposal)->refusal = mapping_check_hierarchy(mapping, *proposal);
    all_stand = all_stand && !(*proposal)->refusal;
  }
  return all_stand;
}

const Mapping *mapping_new(const Pairing *pairing, Proposal *proposals, size_t count,
                           Arena *arena) {
  Mapping *mapping = ARENA_NEW(arena, Mapping);
  mapping->pairing = pairing;
  for (size_t i = 0; i < count; i++)
    proposals[i].refusal = mapping_check_alone(mapping, &proposals[i]);
  // Proposals lean on each other, so after any refusal all the others are checked again.
  do {
    *mapping = (Mapping){.pairing = pairing};
    for (size_t i = 0; i < count; i++)
      admit(mapping, &proposals[i], arena);
  } while (!check_hierarchies(mapping) || !mapping_check_dispatch(mapping));
  return mapping;
}

const Mapping *mapping_draft(const Pairing *pairing, Proposal *proposals, size_t count,
                             Arena *arena) {
  Mapping *mapping = ARENA_NEW(arena, Mapping);
  mapping->pairing = pairing;
  for (size_t i = 0; i < count; i++)
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
      enter(mapping, &proposals[i], side, arena);
  return mapping;
}
