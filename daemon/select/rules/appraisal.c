#include "select/rules/appraisal.h"

#include "base/cancel.h"
#include "select/compare/compare.h"
#include "select/rules/contact.h"

// What a fact or a span meets.
typedef struct Met {
  Finding finding;
  IdList conditions;
} Met;

typedef struct Hazard {
  Threat threat; // Without its cause.
  const Charge *charge;
} Hazard;

typedef struct Appraiser {
  Appraisal *appraisal;
  Reader *recording;
  const RecordingIndex *index;
  Arena *scratch, *arena;
  Table copies;   // From the address of a Cause or Change to its lasting form.
  Bitset touched; // Of facts.
  Sparse facts;   // Of Met.
} Appraiser;

static TableEntry *copy_of(Appraiser *appraiser, const void *address) {
  return table_enter(appraiser->scratch, &appraiser->copies,
                     (Bytes){(const uint8_t *)&address, sizeof address});
}

static Met *touch(Appraiser *appraiser, uint32_t fact) {
  bitset_add(appraiser->scratch, &appraiser->touched, fact);
  Met *met = SPARSE_AT(appraiser->scratch, &appraiser->facts, Met, fact);
  met->finding.method = appraiser->index->fact_methods[fact];
  return met;
}

static void charge_fact(Appraiser *appraiser, uint32_t fact, const Cause *cause) {
  if (!cause || touch(appraiser, fact)->finding.cause)
    return;
  TableEntry *copy = copy_of(appraiser, cause);
  if (!copy->value)
    copy->value = (void *)charge_of(cause, appraiser->arena);
  touch(appraiser, fact)->finding.cause = copy->value;
}

static void add_inputs(Appraiser *appraiser, Inputs *inputs) {
  for (size_t i = 0; i < appraiser->index->inputs.count && !cancel_requested(); i++) {
    const IndexedInput *input = &appraiser->index->inputs.items[i];
    const Cause *cause = inputs_check_packed(inputs, input->packed);
    LIST_EACH (fact, input->facts)
      charge_fact(appraiser, *fact, cause);
  }
}

static void add_threatened(Appraiser *appraiser, const Contact *contact, uint32_t fact) {
  Met *met = touch(appraiser, fact);
  met->conditions = threats_met_by(&contact->threats, fact);
  const Change *harmless =
      contact_harmless(contact, appraiser->index->kinds[fact], met->finding.method);
  if (!harmless)
    return;
  TableEntry *copy = copy_of(appraiser, harmless);
  if (!copy->value)
    copy->value = compare_describe(harmless, appraiser->arena);
  met->finding.harmless = copy->value;
}

static void add_changes(Appraiser *appraiser, Impact *impact) {
  Arena *scratch = appraiser->scratch;
  Contact contact = contact_find(impact, appraiser->recording, scratch);
  Bitset suspects = contact_suspects(&contact, appraiser->index, scratch);
  BITSET_EACH (fact, &suspects)
    if (!cancel_requested())
      charge_fact(appraiser, fact,
                  contact_on_fact(&contact, reader_fact(appraiser->recording, fact), scratch));
  BITSET_EACH (fact, &contact.threats.facts)
    add_threatened(appraiser, &contact, fact);
  LIST_EACH (threat, contact.threats.all) {
    Hazard hazard = {*threat, charge_of(threat->cause, appraiser->arena)};
    hazard.threat.cause = NULL;
    LIST_PUSH(appraiser->arena, &appraiser->appraisal->hazards, hazard);
  }
  appraiser->appraisal->framework = framework_reach(impact, appraiser->arena);
}

static void add_span(Appraiser *appraiser, uint32_t number) {
  Appraisal *appraisal = appraiser->appraisal;
  RunCursor cursor = reader_span_facts(appraiser->recording, number);
  for (uint32_t fact; runs_next_in(&cursor, &appraiser->touched, &fact);) {
    const Met *met = SPARSE_FIND(&appraiser->facts, Met, fact);
    Met *span = SPARSE_AT(appraiser->arena, &appraisal->spans, Met, number);
    bitset_add(appraiser->arena, &appraisal->touched, number);
    finding_merge(&span->finding, met->finding);
    span->finding.is_in_span = true;
    span->finding.span = number;
    LIST_EACH (condition, met->conditions)
      LIST_PUSH(appraiser->arena, &span->conditions, *condition);
  }
}

Appraisal appraisal_make(Reader *recording, Impact *impact, Inputs *inputs, Arena *scratch,
                         Arena *arena) {
  const RecordingIndex *index = reader_index(recording);
  Appraisal appraisal = {.span_count = index->spans.count};
  Appraiser appraiser = {&appraisal, recording, index, scratch, .arena = arena};
  add_inputs(&appraiser, inputs);
  if (impact)
    add_changes(&appraiser, impact);
  Bitset spans = index_find_spans(index, &appraiser.touched, scratch);
  BITSET_EACH (span, &spans)
    if (!cancel_requested())
      add_span(&appraiser, span);
  LIST_EACH (span, index->jvm_spans)
    if (!appraisal.on_all.cause)
      appraisal.on_all = appraisal_find(&appraisal, span, 1);
  return appraisal;
}

static const Met *met_by(const Appraisal *appraisal, uint32_t span) {
  return bitset_has(&appraisal->touched, span) ? SPARSE_FIND(&appraisal->spans, Met, span) : NULL;
}

static bool meets(const Met *span, uint32_t condition) {
  for (size_t i = 0; span && i < span->conditions.count; i++)
    if (span->conditions.items[i] == condition)
      return true;
  return false;
}

static Finding find_threat(const Appraisal *appraisal, const uint32_t *spans, size_t count) {
  Arena *scratch = arena_new();
  Bitset conditions = {0};
  for (size_t i = 0; i < count; i++) {
    const Met *met = met_by(appraisal, spans[i]);
    for (size_t j = 0; met && j < met->conditions.count; j++)
      bitset_add(scratch, &conditions, met->conditions.items[j]);
  }
  const Hazard *first = NULL;
  for (size_t i = 0; !first && i < appraisal->hazards.count; i++)
    if (threat_is_met(&appraisal->hazards.items[i].threat, &conditions))
      first = &appraisal->hazards.items[i];
  arena_free(scratch);
  for (size_t i = 0; first && i < count; i++)
    if (meets(met_by(appraisal, spans[i]), first->threat.first_condition))
      return (Finding){first->charge, NULL, true, spans[i], first->threat.method};
  return (Finding){0};
}

Finding appraisal_find(const Appraisal *appraisal, const uint32_t *spans, size_t count) {
  Finding finding = {0};
  bool meets_condition = false;
  for (size_t i = 0; appraisal->touched.word_count && i < count; i++) {
    const Met *met = met_by(appraisal, spans[i]);
    if (met) {
      finding_merge(&finding, met->finding);
      meets_condition |= met->conditions.count > 0;
    }
  }
  Finding threat = meets_condition ? find_threat(appraisal, spans, count) : (Finding){0};
  return threat.cause ? threat : finding;
}
