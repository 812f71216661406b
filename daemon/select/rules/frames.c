#include "select/rules/frames.h"

#include "base/text.h"
#include "change/references.h"

// What is known of the JDK lets a proof match a call with one that goes through other frames.
static uint64_t hash_calls_out(Program *program, const Member *method) {
  Arena *arena = arena_new();
  uint64_t sum = 0;
  ReferenceList references = references_of(program, method, arena);
  LIST_EACH (reference, references)
    if (!program_entry(program, reference->member->owner) && *reference->member->owner != '[')
      sum += hash_text(hash_text(0, reference->member->owner), reference->member->name);
  arena_free(arena);
  return sum;
}

// Whether each call of the old method is one of its counterpart, in a class of the same name.
static bool keeps_its_place(Impact *impact, const Member *old) {
  const ChangeSet *set = impact_changes(impact);
  const Member *new = impact_counterpart(impact, old);
  if (!new || !old->code || !text_equal(old->owner->name, new->owner->name))
    return false;
  const Winnow__Proof *proof = impact_prove(impact, old, new);
  return proof->verdict == PROOF(PRESERVING) && !proof->n_inlined_classes &&
         !proof->n_inlined_privately && !proof->n_inlined_lambdas &&
         hash_calls_out(set->before, old) == hash_calls_out(set->after, new);
}

static bool shows_in(Impact *impact, const Winnow__Fact *frame, const Change *change) {
  const Member *old = change->old_member;
  bool is_renumbered = change->aspects & ASPECT_BIT(ASPECT_NAME);
  if (!old)
    return is_renumbered;
  if (!text_equal(old->name, frame->member))
    return false;
  bool has_other_code = change->kind != CHANGE_CD && change->verdict != VERDICT_PRESERVING;
  if (frame->facet == FACET(NO_FACET))
    return has_other_code || is_renumbered || change->lines_moved;
  if (frame->facet != FACET(NAME) && (is_renumbered || change->kind == CHANGE_DM))
    return true;
  return has_other_code && member_is_method(old) && !keeps_its_place(impact, old);
}

const Cause *frames_check(Impact *impact, const Winnow__Fact *frame, Arena *arena) {
  const char *how = "the test reads its stack frame";
  ChangeList changes = impact_changes_in(impact, frame->name);
  LIST_EACH (change, changes)
    if (shows_in(impact, frame, *change))
      return cause_of_change(arena, *change, how);
  ChangeList lookups = impact_redirected(impact, frame->name);
  LIST_EACH (lookup, lookups)
    if (text_equal((*lookup)->old_member->name, frame->member))
      return cause_of_change(arena, *lookup, how);
  return NULL;
}
