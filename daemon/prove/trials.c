#include "prove/trials.h"

#include "base/text.h"
#include "change/lookup.h"
#include "prove/referrers.h"
#include "prove/state.h"

static Bytes key_of(const Member *const *method) {
  return (Bytes){(const uint8_t *)method, sizeof *method};
}

void trials_add(Trials *trials, const Change *change, const Winnow__Proof *proof) {
  Bytes key = key_of(&change->old_member);
  if (change->kind == CHANGE_LCM && change->new_member)
    table_enter(trials->arena, &trials->redirected, key);
  else if (proof)
    table_enter(trials->arena, &trials->proofs, key)->value = (void *)proof;
  else if (change->kind == CHANGE_DM)
    table_enter(trials->arena, &trials->deleted, key);
  for (size_t i = 0; proof && i < proof->n_matched_calls; i++)
    table_add(trials->arena, &trials->matched, proof->matched_calls[i]->callee);
}

const Winnow__Proof *trials_find(const Trials *trials, const Member *method) {
  const TableEntry *entry = table_find(&trials->proofs, key_of(&method));
  return entry ? entry->value : NULL;
}

bool trials_is_redirected(const Trials *trials, const Member *method) {
  return table_find(&trials->redirected, key_of(&method));
}

static const char *signature_of(const Trials *trials, const Member *method) {
  return text_format(trials->arena, "%s%s", method->name, method->descriptor);
}

bool trials_still_call(const Trials *trials, const Member *method) {
  return table_has(&trials->matched, signature_of(trials, method));
}

static bool may_be_called_unseen(const Trials *trials, const Member *method) {
  Table receivers = {0};
  program_subtypes(trials->program, method->owner->name, trials->arena, &receivers);
  TABLE_EACH (receiver, receivers)
    if (lookup_overrides_library(trials->program, (const char *)receiver->key.data, method))
      return true;
  return method->declaration.annotations.count;
}

static bool inlines_lambda(const Winnow__Proof *proof, const char *signature) {
  for (size_t i = 0; i < proof->n_inlined_lambdas; i++)
    if (text_equal(proof->inlined_lambdas[i]->callee, signature))
      return true;
  return false;
}

static bool absorb(const Trials *trials, const Member *method, int depth) {
  if (depth == FRAME_LIMIT || trials_still_call(trials, method) ||
      may_be_called_unseen(trials, method))
    return false;
  ReferrerList callers = referrers_of_member(trials->program, method, trials->arena);
  LIST_EACH (caller, callers) {
    const Winnow__Proof *proof = trials_find(trials, caller->method);
    if (proof && proof->verdict == PROOF(PRESERVING) &&
        (!caller->has_handle || inlines_lambda(proof, signature_of(trials, method))))
      continue;
    bool has_changed = proof || table_find(&trials->deleted, key_of(&caller->method));
    if (!has_changed || caller->has_handle || caller->method == method ||
        !absorb(trials, caller->method, depth + 1))
      return false;
  }
  return callers.count;
}

bool trials_absorb(const Trials *trials, const Member *method) {
  return absorb(trials, method, 0);
}
