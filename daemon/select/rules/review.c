#include "select/rules/review.h"

#include "base/cancel.h"
#include "base/message.h"
#include "select/propose.h"
#include "select/rules/contact.h"
#include "select/rules/framework.h"
#include "select/rules/inputs.h"
#include "select/rules/successors.h"

// An earlier snapshot. It has a cause if nothing recorded on it can hold, and else an impact,
// unless its classes are today's.
typedef struct Past {
  const Cause *cause;
  Impact *impact;
} Past;

typedef struct Memo {
  bool is_known;
  Finding finding;
  IdList conditions; // Of threats, that a span meets.
} Memo;

typedef struct Reviewed {
  Finding on_all;
  Impact *impact;
  Recording recording;
  Contact contact; // If there is an impact.
  Memo *facts, *spans;
} Reviewed;

static const Cause CANCELLED = {CAUSE(DOUBT), "the question was withdrawn", NULL};

struct Review {
  const Suite *suite;
  uint32_t recorder_version;
  bool proves;
  Arena *arena;
  Inputs inputs;
  ProofMemory proofs;
  Table pasts, recordings; // By id.
};

static Bytes recall_proof(void *files, Digest key, Arena *arena) {
  return file_cache_get_note(files, key, "proof", arena);
}

static void remember_proof(void *files, Digest key, Bytes proof) {
  file_cache_put_note(files, key, "proof", proof);
}

static Digest digest_environment(const Winnow__Snapshot *snapshot) {
  Digester *digester = digester_new();
  for (size_t i = 0; i < snapshot->n_environment; i++)
    digester_add(digester, bytes_of_field(snapshot->environment[i]->digest));
  return digester_finish(digester);
}

Review *review_new(const Suite *suite, uint32_t recorder_version, bool proves, Arena *arena) {
  Review review = {
      .suite = suite,
      .recorder_version = recorder_version,
      .proves = proves,
      .arena = arena,
      .inputs = {.suite = suite, .arena = arena},
      .proofs = {suite->files, recall_proof, remember_proof, digest_environment(suite->snapshot)},
  };
  return arena_copy(arena, &review, sizeof review);
}

static const Cause *doubt(const Review *review, const Error *err) {
  return cause_new(review->arena, CAUSE(DOUBT), "%s", err->message);
}

static Impact *find_impact(Review *review, const Winnow__Snapshot *earlier, ChangeSet *set) {
  Arena *arena = review->arena;
  if (!review->proves)
    return impact_new(set, mapping_new(set->pairing, NULL, 0, arena), NULL, arena);
  Arena *sources = arena_new();
  const Winnow__Snapshot *snapshots[] = {earlier, review->suite->snapshot};
  SuccessorList successors = {0};
  if (propose_has_room(set))
    successors = successors_between(review->suite->store, snapshots, sources);
  const Mapping *mapping = propose_mapping(set, successors, arena);
  arena_free(sources);
  Prover *prover = prover_new(mapping, (ProverOptions){.memory = &review->proofs}, arena);
  return impact_new(set, mapping, prover, arena);
}

static Past compare_with(Review *review, Bytes id) {
  const Suite *suite = review->suite;
  const Winnow__Snapshot *snapshot;
  Program *program;
  Digest digest = {0};
  Past past = {0};
  Error err;
  if (digest_from_bytes(id, &digest) && digest_equal(digest, suite->snapshot_id))
    return past;
  if (!suite_load_snapshot(suite, digest, review->arena, &snapshot, &program, &err))
    return (Past){doubt(review, &err), NULL};
  const char *difference = suite_environment_difference(suite, snapshot, review->arena);
  if (difference)
    return (Past){cause_new(review->arena, CAUSE(ENVIRONMENT), "%s", difference), NULL};
  ChangeSet *set;
  if (!cancel_check(&err) || !changes_find(program, suite->program, review->arena, &set, &err) ||
      !cancel_check(&err))
    return (Past){doubt(review, &err), NULL};
  past.impact = find_impact(review, snapshot, set);
  if (!impact_check(past.impact, &err))
    return (Past){doubt(review, &err), NULL};
  past.cause = impact_on_all(past.impact);
  return past;
}

static const Past *past_of(Review *review, Bytes id) {
  TableEntry *slot = table_enter(review->arena, &review->pasts, id);
  if (!slot->value) {
    Past past = compare_with(review, id);
    slot->value = arena_copy(review->arena, &past, sizeof past);
  }
  return slot->value;
}

static Finding review_fact(Review *review, Reviewed *reviewed, uint32_t index) {
  Memo *memo = &reviewed->facts[index];
  const Winnow__Fact *fact = reviewed->recording.facts.items[index];
  if (!memo->is_known) {
    const Cause *cause = inputs_check(&review->inputs, fact);
    if (!cause && reviewed->impact)
      cause = contact_on_fact(&reviewed->contact, fact, review->arena);
    if (reviewed->impact)
      memo->finding.harmless = contact_harmless(&reviewed->contact, fact);
    memo->finding.cause = cause;
    memo->finding.method = fact->method;
    memo->is_known = true;
  }
  return memo->finding;
}

// Keeps the first cause, but prefers one that has a call path to show.
static void merge(Finding *into, Finding next) {
  const Change *harmless = into->harmless ? into->harmless : next.harmless;
  if (next.cause && (!into->cause || (!into->method && next.method)))
    *into = next;
  into->harmless = harmless;
}

static Finding review_span(Review *review, Reviewed *reviewed, uint32_t id) {
  Memo *memo = &reviewed->spans[id];
  if (!memo->is_known) {
    const Winnow__Span *span = reviewed->recording.spans.items[id];
    uint32_t index;
    for (RunCursor cursor = span_facts(span); runs_next(&cursor, &index);) {
      if (!reviewed->facts[index].is_known && cancel_requested())
        return (Finding){.cause = &CANCELLED};
      merge(&memo->finding, review_fact(review, reviewed, index));
      if (reviewed->impact)
        LIST_EACH (condition, reviewed->contact.threats.met_by[index])
          LIST_PUSH(review->arena, &memo->conditions, *condition);
    }
    memo->finding.recording = &reviewed->recording;
    memo->finding.span = span;
    memo->is_known = true;
  }
  return memo->finding;
}

static const Cause *load(Review *review, Bytes id, Reviewed *out) {
  Arena *arena = review->arena;
  Winnow__Recording *header;
  ChunkList chunks = {0};
  Error err;
  if (!store_get_recording(review->suite->store, id, arena, &header, &chunks, &err))
    return doubt(review, &err);
  if (!header)
    return cause_new(arena, CAUSE(NEW), "its record has expired");
  if (header->recorder_version < review->recorder_version)
    return cause_new(arena, CAUSE(INCOMPLETE), "it was recorded by a recorder that observed less");
  const Past *past = past_of(review, bytes_of_field(header->snapshot));
  if (past->cause)
    return past->cause;
  LIST_EACH (chunk, chunks)
    if (!cancel_check(&err) || !recording_extend(&out->recording, *chunk, arena, &err))
      return doubt(review, &err);
  out->impact = past->impact;
  out->facts = ARENA_ARRAY(arena, Memo, out->recording.facts.count);
  out->spans = ARENA_ARRAY(arena, Memo, out->recording.spans.count);
  if (out->impact)
    out->contact = contact_find(out->impact, &out->recording, arena);
  return NULL;
}

static bool meets(const Memo *span, uint32_t condition) {
  LIST_EACH (met, span->conditions)
    if (*met == condition)
      return true;
  return false;
}

// The spans have been reviewed.
static Finding find_threat(const Reviewed *reviewed, const uint32_t *spans, size_t count) {
  Arena *scratch = arena_new();
  Bitset conditions = {0};
  for (size_t i = 0; i < count; i++)
    LIST_EACH (condition, reviewed->spans[spans[i]].conditions)
      bitset_add(scratch, &conditions, *condition);
  const Threat *threat = threats_first_met(&reviewed->contact.threats, &conditions);
  arena_free(scratch);
  for (size_t i = 0; threat && i < count; i++)
    if (meets(&reviewed->spans[spans[i]], threat->first_condition))
      return (Finding){threat->cause, NULL, &reviewed->recording,
                       reviewed->recording.spans.items[spans[i]], threat->method};
  return (Finding){0};
}

static Finding review_spans(Review *review, Reviewed *reviewed, const uint32_t *spans,
                            size_t count) {
  Finding finding = {0};
  for (size_t i = 0; i < count; i++)
    merge(&finding, review_span(review, reviewed, spans[i]));
  if (cancel_requested())
    return (Finding){.cause = &CANCELLED};
  Finding threat = find_threat(reviewed, spans, count);
  return threat.cause ? threat : finding;
}

static Reviewed *recording_of(Review *review, const Winnow__Record *record) {
  Bytes id = bytes_of_field(record->recording);
  TableEntry *slot = table_enter(review->arena, &review->recordings, id);
  if (slot->value)
    return slot->value;
  Reviewed *reviewed = slot->value = ARENA_NEW(review->arena, Reviewed);
  reviewed->on_all.cause = load(review, id, reviewed);
  for (uint32_t i = 0; i < reviewed->recording.spans.count && !reviewed->on_all.cause; i++)
    if (reviewed->recording.spans.items[i]->kind == SPAN(JVM))
      reviewed->on_all = review_spans(review, reviewed, &i, 1);
  return reviewed;
}

static const Cause *check_spans(const Review *review, const Reviewed *reviewed,
                                const Winnow__Record *record) {
  for (size_t i = 0; i < record->n_spans; i++)
    if (record->spans[i] >= reviewed->recording.spans.count)
      return cause_new(review->arena, CAUSE(DOUBT), "its record is damaged");
  return NULL;
}

Finding review_record(Review *review, const Winnow__Record *record) {
  if (cancel_requested())
    return (Finding){.cause = &CANCELLED};
  Reviewed *reviewed = recording_of(review, record);
  if (reviewed->on_all.cause)
    return reviewed->on_all;
  Finding finding = {.cause = check_spans(review, reviewed, record)};
  if (!finding.cause)
    finding = review_spans(review, reviewed, record->spans, record->n_spans);
  Error err;
  if (!finding.cause && reviewed->impact)
    finding.cause = framework_sees_change(reviewed->impact, record->test, review->arena);
  if (!finding.cause && reviewed->impact && !impact_check(reviewed->impact, &err))
    finding.cause = doubt(review, &err);
  return finding;
}

static const Cause *check_by_class(Review *review, const Reviewed *reviewed,
                                   const Winnow__Fact *fact) {
  if (fact->kind != FACT(USE) || !reviewed->impact)
    return inputs_check(&review->inputs, fact);
  ChangeList changes = impact_changes_in(reviewed->impact, fact->name);
  LIST_EACH (change, changes)
    if ((*change)->verdict != VERDICT_PRESERVING)
      return cause_of_change(review->arena, *change, "its class uses that class");
  return NULL;
}

Finding review_record_by_class(Review *review, const Winnow__Record *record) {
  const Reviewed *reviewed = recording_of(review, record);
  if (reviewed->on_all.cause)
    return reviewed->on_all;
  Finding finding = {.cause = check_spans(review, reviewed, record)};
  for (size_t i = 0; i < record->n_spans && !finding.cause; i++) {
    const Winnow__Span *span = reviewed->recording.spans.items[record->spans[i]];
    if (i > 0 && span->kind != SPAN(SET_UP))
      break;
    uint32_t index;
    for (RunCursor cursor = span_facts(span); !finding.cause && runs_next(&cursor, &index);)
      finding.cause = check_by_class(review, reviewed, reviewed->recording.facts.items[index]);
  }
  return finding;
}
