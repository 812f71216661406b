#include "prove/prove.h"

#include "base/cancel.h"
#include "base/message.h"
#include "change/descriptor.h"
#include "prove/explore.h"
#include "prove/remember.h"
#include "prove/sites.h"

enum { DEFAULT_STEP_BUDGET = 100000 };

// Each strategy is sound by itself. The first is the cheapest that is usually enough.
static const Strategy JOINING = {1, INLINE_ON_MISMATCH};
static const Strategy KEEPING_APART = {6, INLINE_ON_MISMATCH};
static const Strategy INLINING_LITTLE = {1, INLINE_ONLY_CHANGED};
static const Strategy INLINING_MUCH = {1, INLINE_MATCHES_TOO};

struct Prover {
  const Mapping *mapping;
  ProverOptions options;
  Arena *arena;
  Bodies bodies;
  Table proofs;
};

typedef struct Attempt {
  const Prover *prover;
  World world;
  Entry entry;
  uint64_t steps; // Of all attempts so far.
} Attempt;

Prover *prover_new(const Mapping *mapping, ProverOptions options, Arena *arena) {
  options.step_budget = options.step_budget ? options.step_budget : DEFAULT_STEP_BUDGET;
  Prover prover = {
      .mapping = mapping, .options = options, .arena = arena, .bodies = {.arena = arena}};
  return arena_copy(arena, &prover, sizeof prover);
}

Winnow__Proof *proof_unproved(Arena *arena, const char *cause) {
  Winnow__Proof *proof = MESSAGE_NEW(arena, proof);
  proof->cause = (char *)cause;
  return proof;
}

static Winnow__Proof *try_strategy(Attempt *attempt, Strategy strategy, uint64_t budget) {
  Arena *arena = attempt->world.terms->arena;
  Effort effort = {.budget = budget, .keeps_trails = attempt->prover->options.keep_edges};
  Findings findings = {.arena = arena, .proof = MESSAGE_NEW(arena, proof)};
  Winnow__Proof *proof = findings.proof;
  explore(&(Search){&attempt->world, &effort, &findings, strategy, 0}, attempt->entry);
  attempt->steps += effort.steps;
  if (effort.failure)
    return proof_unproved(arena, effort.failure);
  if (!sites_add(&(Sites){0}, proof, arena))
    return proof_unproved(arena, SITES_CONFLICT);
  TABLE_EACH (field, effort.stable_fields)
    MESSAGE_PUSH(arena, proof, stable_fields, (char *)field->key.data);
  proof->verdict = proof->n_divergences ? PROOF(DIVERGING) : PROOF(PRESERVING);
  return proof;
}

// A divergence that needs an exception is met by few tests.
static size_t weigh_divergences(const Winnow__Proof *proof) {
  size_t weight = 0;
  for (size_t i = 0; i < proof->n_divergences; i++)
    weight += proof->divergences[i]->unwound ? 1 : 8;
  return weight;
}

static bool is_better(const Winnow__Proof *proof, const Winnow__Proof *than) {
  return proof->verdict != PROOF(UNPROVED) &&
         (than->verdict == PROOF(UNPROVED) || weigh_divergences(proof) < weigh_divergences(than));
}

static Winnow__Proof *try_strategies(Attempt *attempt) {
  uint64_t budget = attempt->prover->options.step_budget;
  Winnow__Proof *best = try_strategy(attempt, JOINING, budget / 2);
  if (best->verdict != PROOF(PRESERVING)) {
    Strategy next = best->verdict == PROOF(DIVERGING) ? KEEPING_APART : INLINING_LITTLE;
    Winnow__Proof *second = try_strategy(attempt, next, budget / 4);
    best = is_better(second, best) ? second : best;
  }
  if (best->verdict == PROOF(DIVERGING) && best->n_matched_calls) {
    // Short of a whole proof, the callees' own proofs tell more sharply where they diverge.
    Winnow__Proof *third = try_strategy(attempt, INLINING_MUCH, budget / 4);
    best = third->verdict == PROOF(PRESERVING) ? third : best;
  }
  best->steps = attempt->steps;
  return best;
}

static bool have_same_sorts(const char *a, const char *b) {
  Bytes x, y;
  while (descriptor_next_parameter(&a, &x))
    if (!descriptor_next_parameter(&b, &y) ||
        (*x.data != *y.data && (sort_of_descriptor((const char *)x.data) != SORT_REFERENCE ||
                                sort_of_descriptor((const char *)y.data) != SORT_REFERENCE)))
      return false;
  return !descriptor_next_parameter(&b, &y);
}

// A receiver for both methods is an instance of both their classes.
static const char *receiver_of(World *world, const Member *old, const Member *new) {
  const char *above = world_class_name(world, SIDE_OLD, old->owner->name);
  const char *below = world_class_name(world, SIDE_NEW, new->owner->name);
  return world_is_subtype(world, below, above) == YES ? below : above;
}

static Winnow__Proof *compare(Attempt *attempt, const Member *old, const Member *new) {
  World *world = &attempt->world;
  Arena *arena = world->terms->arena;
  world_class(world, SIDE_OLD, old->owner->name);
  world_class(world, SIDE_NEW, new->owner->name);
  if (member_has(old, ACC_STATIC) != member_has(new, ACC_STATIC) ||
      !have_same_sorts(old->descriptor, new->descriptor))
    return proof_unproved(arena, "the parameters differ");
  if (!old->code || !new->code)
    return proof_unproved(arena, "only one version has code");
  attempt->entry = (Entry){{bodies_get(world->bodies, old), bodies_get(world->bodies, new)},
                           world_descriptor(world, SIDE_OLD, old->descriptor),
                           member_has(old, ACC_STATIC) ? NULL : receiver_of(world, old, new)};
  if (!attempt->entry.bodies[SIDE_OLD] || !attempt->entry.bodies[SIDE_NEW])
    return proof_unproved(
        arena, "the code is too large, or has subroutines or attributes that are not understood");
  return try_strategies(attempt);
}

static const Winnow__Proof *recall_or_compare(Prover *prover, const Member *old,
                                              const Member *new) {
  const ProofMemory *memory = prover->options.memory;
  Digest key = memory ? remember_key(prover->mapping, &prover->options, old, new) : (Digest){0};
  const Winnow__Proof *proof =
      memory ? remember_recall(memory, prover->mapping, key, prover->arena) : NULL;
  if (proof)
    return proof;
  Terms terms = {.arena = arena_new()};
  Attempt attempt = {
      .prover = prover,
      .world = {.mapping = prover->mapping, .bodies = &prover->bodies, .terms = &terms}};
  proof = message_copy(prover->arena, compare(&attempt, old, new));
  if (memory && !cancel_requested())
    remember_proof(memory, &attempt.world, key, proof);
  arena_free(terms.arena);
  return proof;
}

const Winnow__Proof *prove(Prover *prover, const Member *old, const Member *new) {
  const Member *both[] = {old, new};
  TableEntry *known =
      table_enter(prover->arena, &prover->proofs, (Bytes){(uint8_t *)both, sizeof both});
  if (known->value)
    return known->value;
  const Winnow__Proof *proof = cancel_requested() ? NULL : recall_or_compare(prover, old, new);
  // One that was cut short in any of its parts is weaker than the code allows.
  if (!proof || cancel_requested())
    return proof_unproved(prover->arena, PROOF_CANCELLED);
  return known->value = (void *)proof;
}
