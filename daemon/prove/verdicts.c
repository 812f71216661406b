#include "prove/verdicts.h"

#include "classfile/classfile.h"

// The other aspects show only through reflection.
static const Aspects LINKING_ASPECTS =
    ASPECT_BIT(ASPECT_SUPERTYPES) | ASPECT_BIT(ASPECT_VERSION) | ASPECT_BIT(ASPECT_UNKNOWN);

static uint32_t changed_flags(const Change *change) {
  if (change->kind != CHANGE_CD || !change->old_member || !change->new_member)
    return 0;
  return change->old_member->declaration.flags ^ change->new_member->declaration.flags;
}

bool verdict_needs_users(const ChangeSet *set, const Change *change) {
  const Class *old = change->old_class, *new = change->new_class;
  if (change->kind != CHANGE_CD || change->verdict == VERDICT_PRESERVING)
    return false;
  if (change->aspects & LINKING_ASPECTS)
    return true;
  // Class.getModifiers() is intrinsic, so no look at it can be seen.
  if (!change->old_member)
    return (change->aspects & ASPECT_BIT(ASPECT_MODIFIERS)) ||
           old->nested_flags != new->nested_flags ||
           !pairing_same_class(set->pairing, old->nest_host, new->nest_host);
  return changed_flags(change) & (member_is_method(change->old_member) ? ACC_NATIVE | ACC_ABSTRACT
                                                                       : ACC_VOLATILE | ACC_STATIC);
}

bool verdict_needs_proof(const Change *change) {
  return (changed_flags(change) & (ACC_SYNCHRONIZED | ACC_STATIC)) &&
         member_is_method(change->old_member);
}

static int openness(const Member *member) {
  return member_has(member, ACC_PUBLIC)      ? 3
         : member_has(member, ACC_PROTECTED) ? 2
                                             : !member_has(member, ACC_PRIVATE);
}

bool verdict_needs_references(const Change *change) {
  uint32_t flags = changed_flags(change);
  bool is_closed_to_writes = (flags & ACC_FINAL) && member_has(change->new_member, ACC_FINAL) &&
                             !member_is_method(change->new_member);
  return flags && ((flags & ACC_STATIC) || is_closed_to_writes ||
                   openness(change->new_member) < openness(change->old_member));
}

void verdict_from_proof(Change *change, const Winnow__Proof *proof) {
  if (proof->verdict == PROOF(PRESERVING)) {
    change->verdict = VERDICT_PRESERVING;
    change->cause = "both versions make the same events";
  } else if (proof->verdict == PROOF(DIVERGING) && proof->n_divergences) {
    change->verdict = VERDICT_DIVERGING;
    change->cause = proof->divergences[0]->text;
  } else {
    change->verdict = VERDICT_UNPROVED;
    change->cause = proof->cause;
  }
}

static bool compares_code(const ChangeSet *set, const Change *change) {
  const Member *old = change->old_member, *new = change->new_member;
  if (!old || !new || !old->code || !new->code || !program_entry(set->before, old->owner->name) ||
      !program_entry(set->after, new->owner->name))
    return false;
  // Which class such a call initialises shows only in its callers' proofs.
  if (change->kind == CHANGE_LCM && member_has(old, ACC_STATIC))
    return false;
  return change->kind != CHANGE_CD ||
         (verdict_needs_proof(change) && !verdict_needs_users(set, change));
}

// Only its own class can have used a private member of a class that has no nest.
static bool is_used_no_more(const ChangeSet *set, const Member *deleted) {
  const Class *class = pairing_class(set->pairing, SIDE_OLD, deleted->owner);
  return member_has(deleted, ACC_PRIVATE) && class && !class->nest_host &&
         !class->nest_members.count && !classfile_has_text(class, deleted->name);
}

// Why a change to declarations alone is preserving, or NULL.
static const char *harmlessness_of(const ChangeSet *set, const Change *change) {
  switch (change->kind) {
  case CHANGE_AC:
  case CHANGE_AM:
  case CHANGE_AF:
    return "it acts only through the changes that use it";
  case CHANGE_DM:
  case CHANGE_DF:
    return is_used_no_more(set, change->old_member) ? "nothing refers to it any more" : NULL;
  case CHANGE_CD:
    return verdict_needs_users(set, change) || verdict_needs_proof(change) ||
                   verdict_needs_references(change) ||
                   (change->aspects & ASPECT_BIT(ASPECT_ANNOTATIONS))
               ? NULL
               : "only reflection can tell";
  default:
    return NULL;
  }
}

bool verdicts_settle(ChangeSet *set, const Mapping *mapping, Arena *arena, Error *err) {
  Prover *prover = prover_new(mapping, (ProverOptions){0}, arena);
  LIST_EACH (each, set->changes) {
    Change *change = *each;
    if (change->verdict == VERDICT_PRESERVING)
      continue;
    const char *harmlessness = harmlessness_of(set, change);
    if (compares_code(set, change)) {
      verdict_from_proof(change, prove(prover, change->old_member, change->new_member));
    } else if (harmlessness) {
      change->verdict = VERDICT_PRESERVING;
      change->cause = harmlessness;
    }
  }
  return program_check(set->before, err) && program_check(set->after, err);
}
