#include "prove/verdicts.h"

#include "base/cancel.h"
#include "base/text.h"
#include "change/lookup.h"
#include "model/names.h"
#include "prove/linking.h"
#include "prove/observers.h"
#include "prove/referrers.h"
#include "prove/sites.h"
#include "prove/trials.h"

typedef struct Court {
  ChangeSet *set;
  const Mapping *mapping;
  Prover *prover;
  Trials trials;
  Arena *arena;
} Court;

void verdict_from_proof(Change *change, const Winnow__Proof *proof) {
  if (proof->verdict == PROOF(PRESERVING)) {
    change->verdict = VERDICT_PRESERVING;
    change->cause = "both versions make the same events";
  } else if (proof->verdict == PROOF(DIVERGING) && proof->n_divergences) {
    change->verdict = VERDICT_DIVERGING;
    change->cause = proof->divergences[0]->text;
    const Winnow__Place *place = proof->divergences[0]->new_place;
    change->parting_class = place && place->method ? place->method->owner : NULL;
    change->parting_line = place ? place->line : 0;
  } else {
    change->verdict = VERDICT_UNPROVED;
    change->cause = proof->cause;
  }
}

static const char *name_of(const Member *member, Arena *arena) {
  return name_of_member(arena, member->owner->name, member->name, member->descriptor);
}

void verdicts_name_successors(ChangeSet *set, const Mapping *mapping, Arena *arena) {
  LIST_EACH (each, set->changes) {
    Change *change = *each;
    if (!change_is_loss(change))
      continue;
    const Member *member = mapping_successor(mapping, change->old_member);
    const Class *class = mapping_class_successor(mapping, change->old_class);
    if (member)
      change->detail = text_format(arena, "is now %s", name_of(member, arena));
    else if (class && !change->old_member)
      change->detail = text_format(arena, "is now %s", name_dotted(arena, class->name));
  }
}

static void conclude(Change *change, Verdict verdict, const char *cause) {
  change->verdict = verdict;
  change->cause = cause;
}

// The method to compare the change's old one with; NULL if that would not settle it.
static const Member *rival_of(const Court *court, const Change *change) {
  const Member *old = change->old_member, *successor = mapping_successor(court->mapping, old);
  const Member *new = successor ? successor : change->new_member;
  if (!old || !new || !old->code || !new->code ||
      !program_entry(court->set->before, old->owner->name) ||
      !program_entry(court->set->after, new->owner->name))
    return NULL;
  // Which class a static call initialises shows only in its callers' proofs.
  if (change->kind == CHANGE_LCM)
    return successor || !member_is_virtual(old) ? NULL : new;
  if (change->kind == CHANGE_CD)
    return linking_needs_proof(change) && !linking_objection(court->mapping, change) ? new : NULL;
  return new;
}

// Methods whose code changed answer for themselves, but the others may now link otherwise.
static void settle_by_referrers(Court *court, Change *change, ReferrerList referrers,
                                const char *cause) {
  conclude(change, VERDICT_PRESERVING, cause);
  LIST_EACH (referrer, referrers) {
    const Member *old = referrer->method, *new = mapping_member(court->mapping, SIDE_OLD, old);
    if (!new || trials_find(&court->trials, old))
      continue;
    const Winnow__Proof *proof = prove(court->prover, old, new);
    if (proof->verdict != PROOF(PRESERVING)) {
      verdict_from_proof(change, proof);
      change->cause =
          text_format(court->arena, "in %s, %s", name_of(old, court->arena), change->cause);
      return;
    }
  }
}

static bool is_exported(const Class *class, const Member *member) {
  return class->declaration.flags & ACC_PUBLIC &&
         (!member ||
          (member_has(member, ACC_PUBLIC | ACC_PROTECTED) && !member_has(member, ACC_SYNTHETIC)));
}

// Compilers copy a constant's value, so code that uses it shows no reference.
static bool is_copied_to_users(const Member *member) {
  return member && !member_is_method(member) && member_has(member, ACC_STATIC) && member->body;
}

static void settle_loss(Court *court, Change *change) {
  const Class *class = change->old_class;
  const Member *member = change->old_member;
  Program *before = court->set->before;
  bool lives_on = member ? mapping_successor(court->mapping, member) != NULL
                         : mapping_class_successor(court->mapping, class) != NULL;
  ReferrerList referrers = member ? referrers_of_member(before, member, court->arena)
                                  : referrers_of_class(before, class, court->arena);
  // A class that is gone answers for its members; one that is inherited now, its lookup does.
  bool answers_alone =
      !member || (change->new_class && !trials_is_redirected(&court->trials, member));
  if (member && !lives_on && !change->new_class && member_is_virtual(member) &&
      mapping_class_successor(court->mapping, class) && trials_still_call(&court->trials, member))
    conclude(change, VERDICT_UNPROVED, "calls to it now land in another method");
  else if (!lives_on && !referrers.count && !is_copied_to_users(member) && answers_alone &&
           is_exported(class, member))
    conclude(change, VERDICT_UNPROVED, "only code outside can have used it");
  else
    settle_by_referrers(court, change, referrers,
                        lives_on ? "every use of it follows" : "nothing refers to it any more");
}

static void settle_lookup(Court *court, Change *change) {
  const Member *old = change->old_member;
  if (!old)
    return;
  bool is_unreachable =
      !change->new_member &&
      !lookup_overrides_library(court->set->before, change->old_class->name, old) &&
      !lookup_method(court->set->after, change->new_class->name, old->name, old->descriptor).member;
  bool stays_abstract = change->new_member && member_has(old, ACC_ABSTRACT) &&
                        member_has(change->new_member, ACC_ABSTRACT);
  if (change->kind == CHANGE_LCF || !member_is_virtual(old) || is_unreachable || stays_abstract ||
      mapping_successor(court->mapping, old))
    settle_by_referrers(court, change, referrers_of_member(court->set->before, old, court->arena),
                        "every use of it follows");
}

static void settle_declaration(Court *court, Change *change) {
  ReferrerList referrers = {0};
  if (linking_needs_references(change))
    referrers = referrers_of_member(court->set->before, change->old_member, court->arena);
  settle_by_referrers(court, change, referrers, "only reflection can tell");
}

// A method that gains or loses its code acts through the lookups that move, if no class that can
// have instances is left with the abstract one.
static void settle_abstract(Court *court, Change *change) {
  Side side = change->old_member->code ? SIDE_NEW : SIDE_OLD;
  const Member *method = side == SIDE_OLD ? change->old_member : change->new_member;
  Program *program = mapping_program(court->mapping, side);
  if (!member_has(method, ACC_ABSTRACT) || method->owner->declaration.flags & ACC_INTERFACE)
    return;
  Table receivers = {0};
  program_subtypes(program, method->owner->name, court->arena, &receivers);
  TABLE_EACH (name, receivers) {
    const Class *class = program_class(program, (const char *)name->key.data);
    const Member *landing = class ? lookup_dispatch(program, class->name, method).member : NULL;
    if (!class || (!(class->declaration.flags & ACC_ABSTRACT) && !(landing && landing->code)))
      return;
  }
  conclude(change, VERDICT_PRESERVING, "no call lands in the abstract one");
}

// The change's code, if it has any to compare, is proved.
static void settle_rest(Court *court, Change *change, const Winnow__Proof *proof) {
  if (change_is_loss(change))
    settle_loss(court, change);
  else if (change->kind == CHANGE_CD && (proof || !linking_needs_proof(change)))
    settle_declaration(court, change);
  else if (proof)
    verdict_from_proof(change, proof);
  else if (change_is_gain(change) ||
           (change->kind == CHANGE_CSFI && (!change->old_class || !change->new_class)))
    conclude(change, VERDICT_PRESERVING, "it acts only through the changes that use it");
  else if (change->kind == CHANGE_LCM || change->kind == CHANGE_LCF)
    settle_lookup(court, change);
  else if (change->kind == CHANGE_CM)
    settle_abstract(court, change);
}

// Under its old signature, an exported method has callers that no proof has seen.
static bool is_absorbed(const Court *court, const Change *change) {
  const Member *old = change->old_member;
  return change->kind != CHANGE_LCM &&
         (change->kind == CHANGE_DM || !is_exported(old->owner, old)) &&
         trials_absorb(&court->trials, old);
}

// `proof` is that of the change's own code, or NULL.
static void settle(Court *court, Change *change, const Winnow__Proof *proof) {
  bool differs = proof && proof->verdict != PROOF(PRESERVING);
  if (differs && !is_absorbed(court, change)) {
    verdict_from_proof(change, proof);
    return;
  }
  const char *objection = linking_objection(court->mapping, change);
  objection = objection ? objection : observers_objection(court->mapping, change, court->arena);
  if (objection)
    conclude(change, VERDICT_UNPROVED, objection);
  else if (differs)
    conclude(change, VERDICT_PRESERVING, "each of its callers makes up for it");
  else
    settle_rest(court, change, proof);
}

bool verdicts_settle(ChangeSet *set, const Mapping *mapping, Arena *arena, Error *err) {
  Court court = {set,
                 mapping,
                 prover_new(mapping, (ProverOptions){0}, arena),
                 {.program = set->before, .arena = arena},
                 arena};
  const Winnow__Proof **proofs = ARENA_ARRAY(arena, const Winnow__Proof *, set->changes.count);
  Sites sites = {0};
  verdicts_name_successors(set, mapping, arena);
  for (size_t i = 0; i < set->changes.count; i++) {
    const Change *change = set->changes.items[i];
    const Member *rival = change->verdict == VERDICT_PRESERVING ? NULL : rival_of(&court, change);
    proofs[i] = rival ? prove(court.prover, change->old_member, rival) : NULL;
    if (proofs[i] && !sites_add(&sites, proofs[i], arena))
      proofs[i] = proof_unproved(arena, SITES_CONFLICT);
    trials_add(&court.trials, change, proofs[i]);
  }
  for (size_t i = 0; i < set->changes.count && !cancel_requested(); i++)
    if (set->changes.items[i]->verdict != VERDICT_PRESERVING)
      settle(&court, set->changes.items[i], proofs[i]);
  return cancel_check(err) && program_check(set->before, err) && program_check(set->after, err);
}
