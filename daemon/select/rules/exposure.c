#include "select/rules/exposure.h"

#include "base/text.h"
#include "change/lookup.h"
#include "change/references.h"
#include "classfile/classfile.h"

typedef struct Inquiry {
  const Routines *routines;
  const ProofList *proofs;
  Program *program;
  const Member *callee;
  const char *signature;
} Inquiry;

typedef struct Uses {
  bool calls, has_handle;
} Uses;

static Uses uses_of(const Inquiry *inquiry, Routine *caller) {
  const Member *callee = inquiry->callee, *method = routines_member(inquiry->routines, caller);
  Uses uses = {0};
  if (!method || !classfile_has_text(method->owner, callee->name))
    return uses;
  ReferenceList references = references_of(inquiry->program, method, inquiry->routines->arena);
  LIST_EACH (reference, references)
    if (reference_may_reach(inquiry->program, reference, callee))
      *(reference->is_handle ? &uses.has_handle : &uses.calls) = true;
  return uses;
}

// A remembered proof may not have the class that a call names.
static bool may_reach(const Inquiry *inquiry, const Winnow__CallSite *site) {
  const Member *callee = inquiry->callee;
  Constant named = {.owner = site->owner, .name = callee->name, .descriptor = callee->descriptor};
  return text_equal(site->callee, inquiry->signature) &&
         (!*site->owner ||
          reference_may_reach(inquiry->program, &(Reference){.member = &named}, callee));
}

static bool lists(const Inquiry *inquiry, Winnow__CallSite *const *sites, size_t count,
                  const Routine *caller) {
  for (size_t i = 0; i < count; i++)
    if (may_reach(inquiry, sites[i]) && sites[i]->caller &&
        routines_find(inquiry->routines, sites[i]->caller) == caller)
      return true;
  return false;
}

static bool is_matched(const Inquiry *inquiry, const Routine *caller) {
  LIST_EACH (proof, *inquiry->proofs)
    if (lists(inquiry, (*proof)->matched_calls, (*proof)->n_matched_calls, caller))
      return true;
  return false;
}

// A lambda may be called in a test that did not make it, so its making must be beyond doubt.
static bool is_inlined_lambda(const Inquiry *inquiry, const Routine *caller) {
  if (!caller->change || !impact_counterpart(inquiry->routines->impact, caller->member))
    return false;
  const Winnow__Proof *proof = impact_prove(inquiry->routines->impact, caller->member, NULL);
  return proof->verdict == PROOF(PRESERVING) &&
         lists(inquiry, proof->inlined_lambdas, proof->n_inlined_lambdas, caller);
}

// Whether reflection could hand the method out; with `surely`, unless it is known to pass it over.
static bool is_looked_at(const Inquiry *inquiry, bool surely) {
  const Member *member = inquiry->callee;
  IdList looks = index_looks_at(inquiry->routines->index, member->owner->name);
  LIST_EACH (index, looks) {
    const Winnow__Fact *look = routines_fact(inquiry->routines, *index);
    if (look->facet == (member_is_constructor(member) ? FACET(CONSTRUCTORS) : FACET(METHODS)) &&
        text_equal(look->name, member->owner->name) &&
        (!*look->member || text_equal(look->member, member->name)) &&
        (!surely || look->reach == REACH(ALL) || !member_has(member, ACC_PRIVATE)))
      return true;
  }
  return false;
}

// A handle explains a call that no code makes only if reflection does not.
static bool may_be_reflected(const Inquiry *inquiry) {
  return !member_has(inquiry->callee, ACC_SYNTHETIC) && is_looked_at(inquiry, false);
}

static bool may_be_called_unseen(const Inquiry *inquiry, const Routine *callee) {
  const Routines *routines = inquiry->routines;
  const Member *member = inquiry->callee;
  if (is_looked_at(inquiry, true))
    return true;
  LIST_EACH (index, callee->calls) {
    const Winnow__Fact *call = routines_fact(routines, *index);
    if (member_is_virtual(member) &&
        (call->foreign || lookup_overrides_library(inquiry->program, call->name, member)))
      return true;
  }
  return member->declaration.annotations.count || !callee->calls.count ||
         member_is_class_initialiser(member);
}

// The routines whose code can refer to the callee. That saves reading every class for a lambda.
static Bitset find_referrers(const Inquiry *inquiry) {
  if (!member_has(inquiry->callee, ACC_PRIVATE))
    return routines_all(inquiry->routines);
  TextList nest = {0};
  references_nest(inquiry->program, inquiry->callee->owner, inquiry->routines->arena, &nest);
  return routines_of_classes(inquiry->routines, nest);
}

bool exposure_of(const Routines *routines, const ProofList *proofs, Routine *callee) {
  const Member *member = routines_member(routines, callee);
  if (!member)
    return true;
  Inquiry inquiry = {routines, proofs, impact_changes(routines->impact)->before, member,
                     text_format(routines->arena, "%s%s", member->name, member->descriptor)};
  bool has_indirect_calls = false;
  LIST_EACH (index, callee->calls) {
    Routine *caller = routines_at(routines, routines->index->fact_methods[*index]);
    bool is_direct = caller->method && uses_of(&inquiry, caller).calls;
    if (is_direct && (!caller->change || is_matched(&inquiry, caller)))
      return true; // The usual answer, for which few classes are read.
    has_indirect_calls |= !is_direct;
  }
  if (may_be_called_unseen(&inquiry, callee))
    return true;
  bool is_lambda_target = false;
  Bitset referrers = find_referrers(&inquiry);
  BITSET_EACH (number, &referrers) {
    Routine *caller = routines_at(routines, number);
    Uses uses = uses_of(&inquiry, caller);
    if ((uses.calls || uses.has_handle) && is_matched(&inquiry, caller))
      return true;
    if ((uses.calls && !caller->change) ||
        (uses.has_handle && !is_inlined_lambda(&inquiry, caller)))
      return true;
    is_lambda_target |= uses.has_handle;
  }
  return has_indirect_calls && (!is_lambda_target || may_be_reflected(&inquiry));
}

static bool has_handle(const Inquiry *inquiry) {
  Bitset referrers = find_referrers(inquiry);
  BITSET_EACH (number, &referrers)
    if (uses_of(inquiry, routines_at(inquiry->routines, number)).has_handle)
      return true;
  return false;
}

IdList exposure_by_name(const Routines *routines, Routine *callee) {
  const Member *member = callee->member;
  Inquiry inquiry = {routines, NULL, impact_changes(routines->impact)->before, member, NULL};
  IdList calls = {0};
  bool lists_constants = member->owner->declaration.flags & ACC_ENUM &&
                         text_equal(member->name, "values") && member->descriptor[1] == ')';
  if (member_has(member, ACC_SYNTHETIC) || member_is_class_initialiser(member) || lists_constants)
    return calls;
  enum { UNASKED, ABSENT, PRESENT } handle = UNASKED;
  LIST_EACH (index, callee->calls) {
    const Winnow__Fact *call = routines_fact(routines, *index);
    Routine *caller = routines_at(routines, call->method);
    // The mapping's check has seen to calls that libraries make through their own types.
    if ((caller->method && uses_of(&inquiry, caller).calls) ||
        (!call->foreign && lookup_overrides_library(inquiry.program, call->name, member)))
      continue;
    if (handle == UNASKED)
      handle = has_handle(&inquiry) && !may_be_reflected(&inquiry) ? PRESENT : ABSENT;
    if (!caller->method || handle == ABSENT)
      LIST_PUSH(routines->arena, &calls, *index);
  }
  return calls;
}
