#include "prove/world.h"

#include <string.h>

#include "base/text.h"
#include "change/descriptor.h"
#include "change/lookup.h"
#include "model/names.h"

// Deeper hierarchies are circles, or as good as.
enum { HIERARCHY_DEPTH_LIMIT = 64 };

// Marks the name of something old that has no counterpart.
#define ORPHAN "-"

static Program *program_of(const World *world, Side side) {
  return mapping_program(world->mapping, side);
}

const Class *world_class(World *world, Side side, const char *name) {
  Arena *arena = world->terms->arena;
  // Lookups go on from a class to its supertypes by themselves.
  program_supertypes(program_of(world, side), name, arena, &world->consulted[side]);
  table_add(arena, &world->consulted[side], name);
  return program_find(program_of(world, side), name);
}

bool world_is_in_project(const World *world, Side side, const char *name) {
  return program_entry(program_of(world, side), name) != NULL;
}

bool world_is_jdk(const World *world, Side side, const char *name) {
  return text_starts_with(name, "java/") && !world_is_in_project(world, side, name);
}

Table world_subtypes(World *world, Side side, const char *name) {
  Table subtypes = {0};
  program_subtypes(program_of(world, side), name, world->terms->arena, &subtypes);
  table_add(world->terms->arena, &world->consulted_below[side], name);
  return subtypes;
}

static const char *or_orphan(World *world, const char *mapped, const char *old) {
  Terms *terms = world->terms;
  return terms_intern(terms, mapped ? mapped : text_format(terms->arena, ORPHAN "%s", old));
}

const char *world_descriptor(World *world, Side side, const char *descriptor) {
  if (side == SIDE_NEW)
    return terms_intern(world->terms, descriptor);
  const char *mapped = mapping_descriptor(world->mapping, side, descriptor, world->terms->arena);
  if (mapped)
    return terms_intern(world->terms, mapped);
  // Still a descriptor, whose classes are none of the new side's.
  return terms_intern(world->terms, text_replace(world->terms->arena, descriptor, ";", ORPHAN ";"));
}

const char *world_class_name(World *world, Side side, const char *name) {
  if (side == SIDE_NEW || *name == '[')
    return world_descriptor(world, side, name);
  return or_orphan(world, mapping_class_name(world->mapping, side, name), name);
}

const char *world_member_name(World *world, Side side, const Member *member) {
  const Member *new = side == SIDE_OLD ? mapping_member(world->mapping, side, member) : NULL;
  const Member *named = new ? new : member;
  const char *name = text_format(world->terms->arena, "%s.%s:%s", named->owner->name, named->name,
                                 named->descriptor);
  return or_orphan(world, new || side == SIDE_NEW ? name : NULL, name);
}

const char *world_name_on(World *world, Side side, const char *class_name) {
  if (text_starts_with(class_name, ORPHAN))
    return side == SIDE_OLD ? class_name + strlen(ORPHAN) : NULL;
  return side == SIDE_NEW ? class_name : mapping_class_name(world->mapping, SIDE_NEW, class_name);
}

static Landing land(World *world, Side side, const Constant *reference) {
  const char *owner = *reference->owner == '[' ? "java/lang/Object" : reference->owner;
  if (!world_class(world, side, owner))
    return (Landing){.uncertain = !world_is_in_project(world, side_opposite(side), owner)};
  return (reference->kind == CONSTANT_FIELD ? lookup_field : lookup_method)(
      program_of(world, side), owner, reference->name, reference->descriptor);
}

const Member *world_resolve(World *world, Side side, const Constant *reference) {
  Landing landing = land(world, side, reference);
  return landing.uncertain ? NULL : landing.member;
}

bool world_lacks(World *world, Side side, const Constant *reference) {
  Landing landing = land(world, side, reference);
  return !landing.member && !landing.uncertain && !world_is_jdk(world, side, reference->owner);
}

static Answer search_supertypes(World *world, Side side, const char *name, const char *wanted,
                                int depth) {
  if (text_equal(name, wanted))
    return YES;
  const Class *class = depth < HIERARCHY_DEPTH_LIMIT ? world_class(world, side, name) : NULL;
  if (!class)
    return UNKNOWN;
  Answer answer =
      class->super ? search_supertypes(world, side, class->super, wanted, depth + 1) : NO;
  LIST_EACH (interface, class->interfaces) {
    if (answer == YES)
      break;
    Answer above = search_supertypes(world, side, *interface, wanted, depth + 1);
    answer = above == NO ? answer : above;
  }
  return answer;
}

static const char *nest_of(const Class *class) {
  return class->nest_host ? class->nest_host : class->name;
}

bool world_may_name(World *world, Side side, const Class *from, const char *name) {
  Bytes element;
  if (*name == '[' && descriptor_next_class(&name, &element))
    name = text_slice(world->terms->arena, (const char *)element.data, element.size);
  if (!world_is_in_project(world, side, name) || names_share_package(from->name, name))
    return true;
  const Class *class = world_class(world, side, name);
  return class && class->declaration.flags & ACC_PUBLIC;
}

bool world_may_access(World *world, Side side, const Class *from, const Member *member) {
  const Class *owner = member->owner;
  if (member_has(member, ACC_PUBLIC) || !world_is_in_project(world, side, owner->name))
    return true;
  if (member_has(member, ACC_PRIVATE))
    return text_equal(nest_of(from), nest_of(owner));
  return names_share_package(from->name, owner->name) ||
         (member_has(member, ACC_PROTECTED) &&
          search_supertypes(world, side, from->name, owner->name, 0) == YES);
}

static Answer is_subtype_on(World *world, Side side, const char *class_name,
                            const char *supertype) {
  const char *below = world_name_on(world, side, class_name);
  const char *above = world_name_on(world, side, supertype);
  return below && above ? search_supertypes(world, side, below, above, 0) : UNKNOWN;
}

static Answer is_element_subtype(World *world, const char *element, const char *other) {
  if (sort_of_descriptor(element) != SORT_REFERENCE || sort_of_descriptor(other) != SORT_REFERENCE)
    return UNKNOWN;
  return world_is_subtype(world, traits_of_descriptor(world->terms, element).type,
                          traits_of_descriptor(world->terms, other).type);
}

Answer world_is_subtype(World *world, const char *class_name, const char *supertype) {
  if (class_name == supertype || text_equal(supertype, "java/lang/Object"))
    return YES;
  if (*class_name == '[' && *supertype == '[')
    return is_element_subtype(world, class_name + 1, supertype + 1);
  if (*class_name == '[' || *supertype == '[')
    return UNKNOWN;
  Answer answer = is_subtype_on(world, SIDE_NEW, class_name, supertype);
  return answer == is_subtype_on(world, SIDE_OLD, class_name, supertype) ? answer : UNKNOWN;
}

static bool is_class(World *world, const char *class_name) {
  const char *name = world_name_on(world, SIDE_NEW, class_name);
  const Class *class = name && *name != '[' ? world_class(world, SIDE_NEW, name) : NULL;
  return class && !(class->declaration.flags & ACC_INTERFACE);
}

bool world_are_disjoint(World *world, const char *a, const char *b) {
  return is_class(world, a) && is_class(world, b) && world_is_subtype(world, a, b) == NO &&
         world_is_subtype(world, b, a) == NO;
}
