#include "prove/linking.h"

#include "base/text.h"
#include "prove/hierarchy.h"

static uint32_t changed_flags(const Change *change) {
  if (change->kind != CHANGE_CD || !change->old_member || !change->new_member)
    return 0;
  return change->old_member->declaration.flags ^ change->new_member->declaration.flags;
}

static bool may_shut_out(const Change *change) {
  const Member *member = change->new_member;
  if (!member)
    return change->aspects & ASPECT_BIT(ASPECT_NESTING) &&
           change->new_class->permitted_subclasses.count;
  return (change->kind == CHANGE_AM || change->kind == CHANGE_CD) && member_has(member, ACC_FINAL);
}

const char *linking_objection(const Mapping *mapping, const Change *change) {
  const Class *old = change->old_class, *new = change->new_class;
  if (!old || !new)
    return NULL;
  if ((change->kind == CHANGE_CSFI && !change->old_member) ||
      (old->declaration.flags & ACC_INTERFACE &&
       class_initialises_with_subtypes(old) != class_initialises_with_subtypes(new)))
    return "other static initialisers run";
  if (may_shut_out(change) && hierarchy_shuts_out_subtype(mapping_program(mapping, SIDE_NEW), new))
    return "a class below it would not load";
  if (change->kind != CHANGE_CD || change->verdict == VERDICT_PRESERVING)
    return NULL;
  if (change->aspects & (ASPECT_BIT(ASPECT_VERSION) | ASPECT_BIT(ASPECT_UNKNOWN)))
    return "the class files differ in what is not understood";
  if (change->old_member) {
    uint32_t heeded = member_is_method(change->old_member) ? ACC_NATIVE : ACC_VOLATILE | ACC_STATIC;
    return changed_flags(change) & heeded ? "the JVM heeds that modifier" : NULL;
  }
  const char *host = old->nest_host ? mapping_class_name(mapping, SIDE_OLD, old->nest_host) : NULL;
  if (!old->nest_host != !host || !text_equal(host, new->nest_host))
    return "it is in another nest";
  return change->aspects & (ASPECT_BIT(ASPECT_SUPERTYPES) | ASPECT_BIT(ASPECT_MODIFIERS))
             ? hierarchy_objection(mapping, old, new)
             : NULL;
}

bool linking_needs_proof(const Change *change) {
  return (changed_flags(change) & (ACC_SYNCHRONIZED | ACC_STATIC)) &&
         member_is_method(change->old_member);
}

static int openness(const Member *member) {
  return member_has(member, ACC_PUBLIC)      ? 3
         : member_has(member, ACC_PROTECTED) ? 2
                                             : !member_has(member, ACC_PRIVATE);
}

bool linking_needs_references(const Change *change) {
  uint32_t flags = changed_flags(change);
  bool is_closed_to_writes = (flags & ACC_FINAL) && member_has(change->new_member, ACC_FINAL) &&
                             !member_is_method(change->new_member);
  return flags && ((flags & ACC_STATIC) || is_closed_to_writes ||
                   openness(change->new_member) < openness(change->old_member));
}
