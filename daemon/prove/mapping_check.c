// What a proposal's declarations, and their places in the two hierarchies, must have in common.
#include <string.h>

#include "base/text.h"
#include "change/ancestry.h"
#include "change/descriptor.h"
#include "prove/hierarchy.h"
#include "prove/mapping_parts.h"

static const Member *initialiser_of(const Class *class) {
  return class_method(class, "<clinit>", "()V");
}

static bool is_interface(const Class *class) {
  return class->declaration.flags & ACC_INTERFACE;
}

static bool is_below(const Mapping *mapping, Side side, const Class *lower, const Class *upper) {
  if (!lower || !upper)
    return false;
  Arena *arena = arena_new();
  const Ancestry *ancestry = ancestry_of(mapping_program(mapping, side), lower->name, arena);
  bool found = table_has(&ancestry->types, upper->name);
  arena_free(arena);
  return found;
}

// All references have one shape.
static int shape_of(int type) {
  return type == '[' ? 'L' : type;
}

static bool same_shape(const Member *old, const Member *new) {
  const char *old_rest = old->descriptor;
  const char *new_rest = new->descriptor;
  if (!member_is_method(old))
    return shape_of(*old_rest) == shape_of(*new_rest);
  Bytes old_type;
  Bytes new_type;
  while (descriptor_next_parameter(&old_rest, &old_type))
    if (!descriptor_next_parameter(&new_rest, &new_type) ||
        shape_of(*old_type.data) != shape_of(*new_type.data))
      return false;
  if (descriptor_next_parameter(&new_rest, &new_type))
    return false;
  old_rest = strchr(old_rest, ')');
  new_rest = strchr(new_rest, ')');
  return old_rest && new_rest && shape_of(old_rest[1]) == shape_of(new_rest[1]);
}

static bool same_unknown_attributes(const Declaration *old, const Declaration *new) {
  return old->hashes[ASPECT_UNKNOWN] == new->hashes[ASPECT_UNKNOWN];
}

const char *mapping_check_alike(const Member *old, const Member *new) {
  bool is_method = member_is_method(old);
  if (is_method != member_is_method(new) ||
      ((*old->name == '<' || *new->name == '<') && !text_equal(old->name, new->name)))
    return "they are members of different kinds";
  uint32_t kept = ACC_STATIC | (is_method ? ACC_ABSTRACT : ACC_VOLATILE | ACC_TRANSIENT);
  if ((old->declaration.flags ^ new->declaration.flags) & kept)
    return "their modifiers differ";
  if (is_method && (member_has(old, ACC_NATIVE) || member_has(new, ACC_NATIVE)))
    return "a native method is bound by its name";
  if (!same_shape(old, new))
    return "their types differ";
  if (!is_method && member_has(old, ACC_STATIC) && old->body != new->body)
    return "their initial values differ";
  if (!same_unknown_attributes(&old->declaration, &new->declaration))
    return "they differ in what is not understood";
  return NULL;
}

// Native code knows a class and its fields by name.
static bool has_native_code(const Class *class) {
  LIST_EACH (method, class->methods)
    if (member_has(method, ACC_NATIVE))
      return true;
  return false;
}

static const char *check_classes_alike(const Class *old, const Class *new) {
  if (!initialiser_of(old) != !initialiser_of(new))
    return "only one has a static initialiser";
  if (old->version != new->version ||
      !same_unknown_attributes(&old->declaration, &new->declaration))
    return "their class files differ in what is not understood";
  return has_native_code(old) ? "native code may know it by name" : NULL;
}

const char *mapping_check_alone(const Mapping *mapping, const Proposal *proposal) {
  const Member *const *members = proposal->members;
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    const Class *class = proposal->classes[side];
    if (!class || class != program_class(mapping_program(mapping, side), class->name) ||
        (members[side] && members[side]->owner != class))
      return "it is not about the project's classes";
    if (members[side] && class->declaration.flags & ACC_ANNOTATION)
      return "an annotation's elements are found by name";
  }
  if (!members[SIDE_OLD] != !members[SIDE_NEW])
    return "only one is a member";
  if (members[SIDE_OLD] && !member_is_method(members[SIDE_OLD]) &&
      has_native_code(proposal->classes[SIDE_OLD]))
    return "native code may know it by name";
  if (members[SIDE_OLD])
    return mapping_check_alike(members[SIDE_OLD], members[SIDE_NEW]);
  return check_classes_alike(proposal->classes[SIDE_OLD], proposal->classes[SIDE_NEW]);
}

// Whether no object has both of two old members, as when each of two siblings has its own copy.
static bool never_together(const Mapping *mapping, const Member *one, const Member *other) {
  return !member_has(one, ACC_STATIC) && !is_interface(one->owner) && !is_interface(other->owner) &&
         !is_below(mapping, SIDE_OLD, one->owner, other->owner) &&
         !is_below(mapping, SIDE_OLD, other->owner, one->owner);
}

static bool share(const Proposal *one, const Proposal *other, Side side) {
  return one->classes[side] == other->classes[side] && one->members[side] == other->members[side];
}

const char *mapping_check_rival(const Mapping *mapping, const Proposal *proposal,
                                const Proposal *rival) {
  if (share(proposal, rival, SIDE_OLD))
    return "the old one is mapped already";
  const Member *old = proposal->members[SIDE_OLD];
  if (share(proposal, rival, SIDE_NEW) &&
      !(old && never_together(mapping, old, rival->members[SIDE_OLD])))
    return "the new one is mapped already";
  return NULL;
}

static bool maps_to(const Mapping *mapping, const char *old, const char *new) {
  return text_equal(mapping_class_name(mapping, SIDE_OLD, old), new);
}

static bool is_right_below(const Class *lower, const Class *upper) {
  return text_equal(lower->super, upper->name) || text_list_has(&lower->interfaces, upper->name);
}

// Whether the subtypes on one side stay subtypes, so that type tests have the same outcome.
static bool keeps_subtypes(const Mapping *mapping, const Proposal *proposal, Side from) {
  Side to = side_opposite(from);
  Program *program = mapping_program(mapping, from);
  Arena *arena = arena_new();
  Table names = {0};
  program_subtypes(program, proposal->classes[from]->name, arena, &names);
  bool kept = true;
  for (size_t i = 0; kept && i < names.entries.count; i++) {
    const Class *lower = program_class(program, table_key(&names, i));
    const Class *other = lower ? mapping_class(mapping, from, lower) : NULL;
    kept = !other || (is_below(mapping, to, other, proposal->classes[to]) &&
                      is_right_below(lower, proposal->classes[from]) ==
                          is_right_below(other, proposal->classes[to]));
  }
  arena_free(arena);
  return kept;
}

static const char *check_class(const Mapping *mapping, const Proposal *proposal) {
  const char *objection =
      hierarchy_objection(mapping, proposal->classes[SIDE_OLD], proposal->classes[SIDE_NEW]);
  if (objection)
    return objection;
  if (!keeps_subtypes(mapping, proposal, SIDE_OLD) || !keeps_subtypes(mapping, proposal, SIDE_NEW))
    return "their subtypes differ";
  return NULL;
}

// Pushed down, a member is lost to some objects; but no new code can name it on one of those.
static bool moves_along_hierarchy(const Mapping *mapping, const Class *old, const Class *new) {
  return is_below(mapping, SIDE_NEW, mapping_class(mapping, SIDE_OLD, old), new) ||
         is_below(mapping, SIDE_OLD, mapping_class(mapping, SIDE_NEW, new), old);
}

const char *mapping_check_hierarchy(const Mapping *mapping, const Proposal *proposal) {
  const Member *old = proposal->members[SIDE_OLD];
  const Member *new = proposal->members[SIDE_NEW];
  if (!old)
    return check_class(mapping, proposal);
  if (maps_to(mapping, old->owner->name, new->owner->name))
    return NULL;
  if (*old->name == '<')
    return "an initialiser belongs to its class";
  if (!member_has(old, ACC_STATIC))
    return moves_along_hierarchy(mapping, old->owner, new->owner)
               ? NULL
               : "it moves to objects of another kind";
  if (!member_is_method(old))
    return hierarchy_same_guards(mapping, old->owner, new->owner)
               ? NULL
               : "other static initialisers guard it";
  if (member_has(old, ACC_SYNCHRONIZED) || member_has(new, ACC_SYNCHRONIZED))
    return "it would hold another class's monitor";
  return NULL;
}
