#include "select/rules/threats.h"

#include "base/text.h"
#include "model/names.h"
#include "prove/sites.h"
#include "prove/verdicts.h"
#include "select/rules/exposure.h"
#include "select/rules/outlines.h"

// Offsets beyond any code, as docs/formats.md explains.
enum { PC_UNWINDING_IS_SEEN = 0x10000, PC_UNWOUND = 0x10001 };

// A changed method against its counterpart, or a method against the one that calls now land in.
typedef struct Comparison {
  Routine *routine;
  const Change *change;
  const Winnow__Proof *proof; // NULL if there is nothing to compare it with.
  IdList calls;               // The calls that were redirected; none for a method's own change.
} Comparison;

typedef struct Finder {
  Routines routines;
  Arena *arena;
  Threats threats;
  LIST(Comparison) comparisons;
  ProofList proofs;
  Table intercepted, written; // Classes, with their supertypes; final fields.
  Table rewritten;            // Classes whose private methods may be intercepted too.
  bool has_read_intrusions;
  Sites sites;
} Finder;

static void note_intercepted(Finder *finder, const char *class) {
  Program *program = impact_changes(finder->routines.impact)->before;
  Table above = {0};
  program_supertypes(program, class, finder->arena, &above);
  TABLE_EACH (type, above)
    table_add(finder->arena, &finder->intercepted, (const char *)type->key.data);
}

static void note_intrusion(Finder *finder, const Winnow__Fact *fact) {
  Arena *arena = finder->arena;
  if (fact->kind == FACT(LOOK) && fact->facet == FACET(INTERCEPTED))
    note_intercepted(finder, fact->name);
  if (fact->kind == FACT(LOOK) && fact->facet == FACET(INTERCEPTED) && fact->reach == REACH(ALL))
    table_add(arena, &finder->rewritten, fact->name);
  if (fact->kind == FACT(LOOK) && fact->facet == FACET(FINAL_WRITTEN))
    table_add(arena, &finder->written, text_format(arena, "%s.%s", fact->name, fact->member));
  if (fact->kind != FACT(CALL))
    return;
  // A lambda can only implement an interface; any other stranger is a generated subclass.
  Routine *routine = routines_at(&finder->routines, fact->callee);
  if (routines_member(&finder->routines, routine) &&
      !(routine->member->owner->declaration.flags & ACC_INTERFACE))
    note_intercepted(finder, routine->method->owner);
}

// Only a proof that takes something for granted needs them.
static void read_intrusions(Finder *finder) {
  if (finder->has_read_intrusions)
    return;
  finder->has_read_intrusions = true;
  LIST_EACH (index, finder->routines.index->intrusions)
    note_intrusion(finder, routines_fact(&finder->routines, *index));
}

static IdList facts_about(const Finder *finder, Winnow__Fact__Kind kind, const char *class) {
  const RecordingIndex *index = finder->routines.index;
  return index_of_kind(index, index_facts_named(index, class), kind, finder->arena);
}

static void note_harmless(Finder *finder, const Routine *routine, const Change *change) {
  if (!change)
    return;
  *SPARSE_AT(finder->arena, &finder->threats.harmless, const Change *, routine->number) = change;
  LIST_EACH (block, routine->blocks)
    bitset_add(finder->arena, &finder->threats.facts, *block);
}

// Why the proof does not hold for this JVM, or NULL.
static const char *objection_to(Finder *finder, const Winnow__Proof *proof) {
  Arena *arena = finder->arena;
  if (proof->n_inlined_classes || proof->n_inlined_privately || proof->n_stable_fields)
    read_intrusions(finder);
  for (size_t i = 0; i < proof->n_inlined_classes; i++)
    if (table_has(&finder->intercepted, proof->inlined_classes[i]))
      return text_format(arena, "the proof looks into %s, which was mocked or proxied",
                         name_dotted(arena, proof->inlined_classes[i]));
  for (size_t i = 0; i < proof->n_inlined_privately; i++)
    if (table_has(&finder->rewritten, proof->inlined_privately[i]))
      return text_format(arena, "the proof looks into %s, which another agent rewrote",
                         name_dotted(arena, proof->inlined_privately[i]));
  for (size_t i = 0; i < proof->n_stable_fields; i++)
    if (table_has(&finder->written, proof->stable_fields[i]))
      return text_format(arena, "reflection wrote the final field %s",
                         name_dotted(arena, proof->stable_fields[i]));
  if (!sites_add(&finder->sites, proof, arena))
    return SITES_CONFLICT;
  return NULL;
}

static const Winnow__Proof *prove_here(Finder *finder, const Member *old, const Member *new) {
  const Winnow__Proof *proof = impact_prove(finder->routines.impact, old, new);
  LIST_PUSH(finder->arena, &finder->proofs, proof);
  const char *objection = objection_to(finder, proof);
  return objection ? proof_unproved(finder->arena, objection) : proof;
}

static Comparison *comparison_for(Finder *finder, Routine *routine, const Change *lookup) {
  LIST_EACH (known, finder->comparisons)
    if (known->routine == routine && known->change == lookup)
      return known;
  const Member *target = lookup->new_member;
  bool is_comparable =
      target && program_entry(impact_changes(finder->routines.impact)->after, target->owner->name);
  Comparison comparison = {
      routine, lookup, is_comparable ? prove_here(finder, routine->member, target) : NULL, {0}};
  LIST_PUSH(finder->arena, &finder->comparisons, comparison);
  return &finder->comparisons.items[finder->comparisons.count - 1];
}

// Returns whether every call that entered the method now lands in another.
static bool compare_redirected(Finder *finder, Routine *routine) {
  ChangeList lookups = impact_redirected(finder->routines.impact, routine->method->owner);
  size_t redirected = 0;
  if (!lookups.count)
    return false;
  LIST_EACH (index, routine->calls) {
    const Winnow__Fact *call = routines_fact(&finder->routines, *index);
    bool is_redirected = false;
    LIST_EACH (lookup, lookups) {
      bool is_receiver = text_equal(call->name, (*lookup)->old_class->name);
      if ((*lookup)->old_member != routine->member || !(is_receiver || call->foreign))
        continue;
      IdList *calls = &comparison_for(finder, routine, *lookup)->calls;
      LIST_PUSH(finder->arena, calls, *index);
      is_redirected |= is_receiver;
    }
    redirected += is_redirected;
  }
  return redirected && redirected == routine->calls.count;
}

static void compare(Finder *finder, Routine *routine) {
  bool is_replaced = compare_redirected(finder, routine);
  const Change *change = routine->change;
  note_harmless(finder, routine, impact_cosmetic(finder->routines.impact, routine->member));
  const Member *counterpart = impact_counterpart(finder->routines.impact, routine->member);
  bool is_gone = !counterpart || !counterpart->code;
  if (!change || (is_gone && is_replaced))
    return;
  Comparison own = {
      routine, change, is_gone ? NULL : prove_here(finder, routine->member, NULL), {0}};
  LIST_PUSH(finder->arena, &finder->comparisons, own);
}

// `routine` is NULL if the threat lies in none.
static Threat *add_threat(Finder *finder, const Routine *routine, const Change *judged,
                          const char *how) {
  Threat threat = {cause_of_change(finder->arena, judged, how), finder->threats.condition_count, 0,
                   routine ? routine->number : 0};
  LIST_PUSH(finder->arena, &finder->threats.all, threat);
  return &finder->threats.all.items[finder->threats.all.count - 1];
}

// `place` is NULL if any of the facts will do.
static void require(Finder *finder, Threat *threat, IdList facts, const Winnow__Place *place) {
  uint32_t condition = finder->threats.condition_count++;
  threat->condition_count++;
  LIST_EACH (fact, facts) {
    if (place && !fact_covers(routines_fact(&finder->routines, *fact), place->pc))
      continue;
    IdList *met = SPARSE_AT(finder->arena, &finder->threats.met_by, IdList, *fact);
    LIST_PUSH(finder->arena, met, condition);
    bitset_add(finder->arena, &finder->threats.facts, *fact);
  }
}

// Where the recorder had no probe for that, every run of the method may have ended so.
static void require_unwinding(Finder *finder, Threat *threat, const Winnow__Method *method) {
  const Routine *routine = routines_find(&finder->routines, method);
  bool is_seen = false;
  for (size_t i = 0; routine && i < routine->blocks.count; i++) {
    const Winnow__Fact *block = routines_fact(&finder->routines, routine->blocks.items[i]);
    // A block that stands for a class without probes covers both offsets.
    is_seen |= fact_covers(block, PC_UNWINDING_IS_SEEN) && !fact_covers(block, PC_UNWOUND);
  }
  if (is_seen)
    require(finder, threat, routine->blocks, &(Winnow__Place){.pc = PC_UNWOUND});
}

static void add_divergence(Finder *finder, const Comparison *comparison,
                           const Winnow__Divergence *divergence) {
  Change *judged = arena_copy(finder->arena, comparison->change, sizeof(Change));
  judged->verdict = VERDICT_DIVERGING;
  judged->cause = divergence->text;
  Threat *threat = add_threat(finder, comparison->routine, judged, NULL);
  for (size_t i = 0; i < divergence->n_places; i++) {
    const Routine *routine = routines_find(&finder->routines, divergence->places[i]->method);
    require(finder, threat, routine ? routine->blocks : (IdList){0}, divergence->places[i]);
  }
  if (divergence->unwound)
    require_unwinding(finder, threat, divergence->unwound);
  if (*divergence->receiver)
    require(finder, threat, facts_about(finder, FACT(HOLD), divergence->receiver), NULL);
  if (comparison->calls.count)
    require(finder, threat, comparison->calls, NULL);
}

static void add_threats(Finder *finder, const Comparison *comparison) {
  const Winnow__Proof *proof = comparison->proof;
  Routine *routine = comparison->routine;
  Change *judged = arena_copy(finder->arena, comparison->change, sizeof(Change));
  if (proof)
    verdict_from_proof(judged, proof);
  bool is_proved = proof && proof->verdict == PROOF(PRESERVING);
  if (!is_proved && !exposure_of(&finder->routines, &finder->proofs, routine))
    return;
  if (!proof || proof->verdict == PROOF(UNPROVED)) {
    require(finder, add_threat(finder, comparison->routine, judged, NULL),
            comparison->calls.count ? comparison->calls : routine->blocks, NULL);
    return;
  }
  note_harmless(finder, routine, judged);
  for (size_t i = 0; i < proof->n_divergences; i++)
    add_divergence(finder, comparison, proof->divergences[i]);
}

static void add_calls_by_name(Finder *finder, Routine *routine) {
  if (!routine->change || !impact_renames(finder->routines.impact, routine->member))
    return;
  IdList calls = exposure_by_name(&finder->routines, routine);
  if (calls.count)
    require(finder, add_threat(finder, routine, routine->change, "it may have been called by name"),
            calls, NULL);
}

static void add_outlines(Finder *finder) {
  ChangeList changes = impact_outlines(finder->routines.impact);
  IdList askers = changes.count ? outlines_find_askers(&finder->routines) : (IdList){0};
  LIST_EACH (change, changes) {
    Threat *threat = add_threat(finder, NULL, *change,
                                "the test may ask for that class's modifiers or supertypes");
    require(finder, threat, facts_about(finder, FACT(USE), (*change)->old_class->name), NULL);
    require(finder, threat, askers, NULL);
  }
}

Threats threats_find(Impact *impact, Reader *recording, Arena *arena) {
  Finder finder = {.routines = routines_new(impact, recording, arena), .arena = arena};
  Bitset concerned = routines_concerned(&finder.routines);
  BITSET_EACH (number, &concerned)
    if (routines_at(&finder.routines, number)->member)
      compare(&finder, routines_at(&finder.routines, number));
  LIST_EACH (comparison, finder.comparisons)
    add_threats(&finder, comparison);
  BITSET_EACH (number, &concerned)
    add_calls_by_name(&finder, routines_at(&finder.routines, number));
  add_outlines(&finder);
  return finder.threats;
}

IdList threats_met_by(const Threats *threats, uint32_t fact) {
  const IdList *conditions = SPARSE_FIND(&threats->met_by, IdList, fact);
  return conditions ? *conditions : (IdList){0};
}

const Change *threats_harmless(const Threats *threats, uint32_t method) {
  const Change **change = SPARSE_FIND(&threats->harmless, const Change *, method);
  return change ? *change : NULL;
}

bool threat_is_met(const Threat *threat, const Bitset *conditions) {
  for (uint32_t i = 0; i < threat->condition_count; i++)
    if (!bitset_has(conditions, threat->first_condition + i))
      return false;
  return true;
}
