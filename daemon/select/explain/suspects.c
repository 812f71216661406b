#include "select/explain/suspects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "select/compare/compare.h"
#include "select/explain/hits.h"

// A change with new code is met by the tests that ran that code where it differs. A failed test
// stops early, so this tells more than its old graph would. Any other change is met by the tests
// that it made run.
typedef struct Candidate {
  Winnow__Suspects__Suspect *suspect;
  const char *key;
  const Member *code; // Or NULL.
  const Delta *delta;
  const Winnow__Proof *proof; // Of the code; or NULL.
  Table spans;                // A recording's id to its Reach.
} Candidate;

// The spans of one recording that run a candidate's code, and those that reach a divergence.
typedef struct Reach {
  Bitset runs, parts;
} Reach;

typedef struct Inquest {
  Arena *arena;
  LIST(Entrant) entrants;
  Table candidates; // By key.
  bool needs_hits;
} Inquest;

static Candidate *add_candidate(Inquest *inquest, const char *key, const char *subject) {
  Candidate *candidate = ARENA_NEW(inquest->arena, Candidate);
  candidate->key = key;
  candidate->suspect = MESSAGE_NEW(inquest->arena, suspects__suspect);
  candidate->suspect->subject = (char *)subject;
  table_put(inquest->arena, &inquest->candidates, key, candidate);
  return candidate;
}

static void add_change(Inquest *inquest, const Delta *delta, const Change *change) {
  const char *key = delta_key_of(change, inquest->arena);
  if (table_has(&inquest->candidates, key))
    return;
  Candidate *candidate = add_candidate(inquest, key, change->subject);
  TagList refactorings = delta_refactorings_of(delta, change);
  candidate->suspect->change = compare_describe(change, inquest->arena);
  candidate->suspect->refactorings = refactorings.items;
  candidate->suspect->n_refactorings = refactorings.count;
  candidate->delta = delta;
  if (change->kind == CHANGE_AM && change->new_member->code)
    candidate->code = change->new_member;
  else if (change->kind != CHANGE_LCM)
    candidate->code = delta_rival(delta, change);
  candidate->proof = candidate->code ? delta_proof(delta, change) : NULL;
  inquest->needs_hits |= !candidate->code;
  // What is new is told apart from its caller, as the fault may lie in either.
  LIST_EACH (needed, change->dependences)
    if ((*needed)->kind == CHANGE_AM)
      add_change(inquest, delta, *needed);
}

static void add_changed_code(Inquest *inquest, const Delta *delta) {
  LIST_EACH (change, delta->set->changes)
    if ((*change)->verdict != VERDICT_PRESERVING && (*change)->kind != CHANGE_LCM &&
        delta_rival(delta, *change))
      add_change(inquest, delta, *change);
}

static bool is_about_surroundings(const Winnow__Decision *decision) {
  return decision->cause == CAUSE(INPUT) || decision->cause == CAUSE(ENVIRONMENT);
}

// Returns whether the test has a pass on other code to be compared with.
static bool add_candidates_of(Inquest *inquest, const Entrant *entrant) {
  const Winnow__Decision *decision = entrant->decision;
  if (is_about_surroundings(decision) && !table_has(&inquest->candidates, decision->reason))
    add_candidate(inquest, decision->reason, decision->reason);
  Hits hits =
      entrant->basis ? hits_find(entrant->shelf, entrant->basis, inquest->arena) : (Hits){0};
  if (hits.delta)
    add_changed_code(inquest, hits.delta);
  LIST_EACH (hit, hits.all)
    if (hit->cause)
      add_change(inquest, hits.delta, hit->change);
  return entrant->basis;
}

static void find_candidates(Inquest *inquest) {
  bool has_newcomer = false;
  LIST_EACH (entrant, inquest->entrants)
    if (entrant->decision->failed)
      has_newcomer |= !add_candidates_of(inquest, entrant);
  // A test that has never passed is taken to have had the past of those that ran with it.
  LIST_EACH (entrant, inquest->entrants) {
    const Volume *volume = has_newcomer ? shelf_volume(entrant->shelf, entrant->basis) : NULL;
    const Delta *delta = volume ? shelf_delta(entrant->shelf, volume->edition) : NULL;
    if (delta && entrant->decision->run)
      add_changed_code(inquest, delta);
  }
}

static bool is_method(const Winnow__Method *method, const char *owner, const char *name,
                      const char *descriptor) {
  return text_equal(method->name, name) && text_equal(method->owner, owner) &&
         text_equal(method->descriptor, descriptor);
}

static bool reaches_divergence(const Winnow__Proof *proof, const Winnow__Method *method,
                               const Winnow__Fact *block) {
  for (size_t i = 0; i < proof->n_divergences; i++) {
    const Winnow__Place *place = proof->divergences[i]->new_place;
    if (!place ||
        (is_method(method, place->method->owner, place->method->name, place->method->descriptor) &&
         fact_covers(block, place->pc)))
      return true;
  }
  return false;
}

static bool has_present_code(const Volume *volume, const Candidate *candidate) {
  const char *class = candidate->code->owner->name;
  const ProgramEntry *then = program_entry(volume->edition->program, class);
  const ProgramEntry *now = program_entry(candidate->delta->sides[SIDE_NEW]->program, class);
  return then && now && digest_equal(then->digest, now->digest);
}

static Reach find_reach(const Volume *volume, const Candidate *candidate, Arena *arena) {
  const Recording *recording = &volume->recording;
  const Member *code = candidate->code;
  bool diverges = candidate->proof && candidate->proof->n_divergences;
  Reach facts = {0}, spans = {0};
  for (uint32_t index = 0; index < recording->facts.count; index++) {
    const Winnow__Fact *fact = recording->facts.items[index];
    if (fact->kind != FACT(BLOCK))
      continue;
    const Winnow__Method *method = recording_method(recording, fact->method);
    bool runs = is_method(method, code->owner->name, code->name, code->descriptor);
    if (runs)
      bitset_add(arena, &facts.runs, index);
    if (diverges ? reaches_divergence(candidate->proof, method, fact) : runs)
      bitset_add(arena, &facts.parts, index);
  }
  for (uint32_t id = 0, index; facts.runs.word_count && id < recording->spans.count; id++)
    for (RunCursor cursor = span_facts(recording->spans.items[id]); runs_next(&cursor, &index);) {
      if (bitset_has(&facts.runs, index))
        bitset_add(arena, &spans.runs, id);
      if (bitset_has(&facts.parts, index))
        bitset_add(arena, &spans.parts, id);
    }
  return spans;
}

static bool ran_code(const Entrant *entrant, Candidate *candidate, Arena *arena) {
  const Winnow__Record *record = entrant->latest;
  const Volume *volume = shelf_volume(entrant->shelf, record);
  if (!volume || !has_present_code(volume, candidate))
    return false;
  TableEntry *slot = table_enter(arena, &candidate->spans, bytes_of_field(record->recording));
  if (!slot->value) {
    Reach found = find_reach(volume, candidate, arena);
    slot->value = arena_copy(arena, &found, sizeof found);
  }
  const Reach *reach = slot->value;
  bool runs = false, parts = false;
  for (size_t i = 0; i < record->n_spans; i++) {
    runs |= bitset_has(&reach->runs, record->spans[i]);
    parts |= bitset_has(&reach->parts, record->spans[i]);
  }
  return runs && parts;
}

static void count_entrant(const Inquest *inquest, const Entrant *entrant) {
  const Winnow__Decision *decision = entrant->decision;
  Arena *scratch = arena_new();
  Table met = {0};
  table_add(scratch, &met, decision->reason);
  bool wants_hits = inquest->needs_hits && decision->run && entrant->basis;
  Hits hits = wants_hits ? hits_find(entrant->shelf, entrant->basis, scratch) : (Hits){0};
  LIST_EACH (hit, hits.all)
    if (hit->cause)
      table_add(scratch, &met, delta_key_of(hit->change, scratch));
  TABLE_EACH (entry, inquest->candidates) {
    Candidate *candidate = entry->value;
    if (candidate->code ? !ran_code(entrant, candidate, inquest->arena)
                        : !table_has(&met, candidate->key))
      continue;
    if (decision->failed)
      MESSAGE_PUSH(inquest->arena, candidate->suspect, failed_tests, decision->test);
    else
      candidate->suspect->passed_tests++;
  }
  arena_free(scratch);
}

static void score(Winnow__Suspects__Suspect *suspect, const Winnow__Suspects *all) {
  double failed = (double)suspect->n_failed_tests, passed = suspect->passed_tests;
  double failed_share = failed / (double)all->n_failed_tests;
  double passed_share = all->passed_tests ? passed / all->passed_tests : 0;
  suspect->tarantula = failed_share / (failed_share + passed_share);
  suspect->ochiai = failed / sqrt((double)all->n_failed_tests * (failed + passed));
}

static int compare_suspects(const void *left, const void *right) {
  const Winnow__Suspects__Suspect *a = *(Winnow__Suspects__Suspect *const *)left;
  const Winnow__Suspects__Suspect *b = *(Winnow__Suspects__Suspect *const *)right;
  if (a->ochiai != b->ochiai)
    return a->ochiai > b->ochiai ? -1 : 1;
  if (a->tarantula != b->tarantula)
    return a->tarantula > b->tarantula ? -1 : 1;
  return strcmp(a->subject, b->subject);
}

static bool has_passed(const Entrant *entrant) {
  return !entrant->decision->failed && entrant->latest &&
         entrant->latest->outcome == OUTCOME(PASSED);
}

void suspects_rank(LastRun *run, Winnow__Suspects *out) {
  Inquest inquest = {.arena = run->enquiry->arena};
  for (size_t i = 0; i < run->report->n_decisions; i++) {
    Entrant entrant = last_run_entrant(run, run->report->decisions[i]);
    if (entrant.decision->failed)
      MESSAGE_PUSH(inquest.arena, out, failed_tests, entrant.decision->test);
    out->passed_tests += has_passed(&entrant);
    if (entrant.decision->failed || has_passed(&entrant))
      LIST_PUSH(inquest.arena, &inquest.entrants, entrant);
  }
  find_candidates(&inquest);
  LIST_EACH (entrant, inquest.entrants)
    count_entrant(&inquest, entrant);
  TABLE_EACH (entry, inquest.candidates) {
    Winnow__Suspects__Suspect *suspect = ((Candidate *)entry->value)->suspect;
    if (!suspect->n_failed_tests)
      continue;
    score(suspect, out);
    MESSAGE_PUSH(inquest.arena, out, suspects, suspect);
  }
  if (out->n_suspects)
    qsort((void *)out->suspects, out->n_suspects, sizeof(void *), compare_suspects);
}

bool explain_suspects(const Enquiry *enquiry, Winnow__Suspects *out) {
  LastRun run;
  if (!last_run_open(enquiry, &run))
    return false;
  suspects_rank(&run, out);
  return true;
}
