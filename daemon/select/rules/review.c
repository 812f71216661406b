#include "select/rules/review.h"

#include <string.h>

#include "base/cancel.h"
#include "base/message.h"
#include "base/text.h"
#include "select/rules/appraisal.h"
#include "select/rules/grounds.h"

// What is kept of a recording between questions.
typedef struct Kept {
  Grounds grounds;
  Appraisal appraisal;
  Digest id; // Random. What the framework was found not to see is noted under it.
} Kept;

typedef struct Reviewed {
  StoredRecording recording;
  const Kept *kept;
  Reader *reader; // NULL until it is needed.
} Reviewed;

static const Charge CANCELLED = {CAUSE(DOUBT), "the question was withdrawn", NULL};
static const Charge DAMAGED = {CAUSE(DOUBT), "its record is damaged", NULL};
static const Charge EXPIRED = {CAUSE(NEW), "its record has expired", NULL};
static const Charge OUTDATED = {CAUSE(INCOMPLETE),
                                "it was recorded by a recorder that observed less", NULL};

struct Review {
  const Suite *suite;
  uint32_t recorder_version;
  bool proves;
  Arena *arena;
  Inputs inputs;
  Table recordings; // By id.
  Arena *pasts_arena;
  Pasts *pasts; // NULL until one is needed.
};

void review_rest(Review *review) {
  arena_free(review->pasts_arena);
  review->pasts_arena = NULL;
  review->pasts = NULL;
}

static void end_review(void *review) {
  review_rest(review);
}

Review *review_new(const Suite *suite, uint32_t recorder_version, bool proves, Arena *arena) {
  Review *review = ARENA_NEW(arena, Review);
  *review =
      (Review){suite, recorder_version, proves, arena, .inputs = {.suite = suite, .arena = arena}};
  arena_defer(arena, end_review, review);
  return review;
}

static const Charge *doubt(const Error *err, Arena *arena) {
  return charge_of(&(Cause){CAUSE(DOUBT), err->message, NULL}, arena);
}

static Past *past_of(Review *review, const Reviewed *reviewed) {
  if (!review->pasts) {
    review->pasts_arena = arena_new();
    review->pasts = pasts_new(review->suite, review->proves, review->pasts_arena);
  }
  return pasts_get(review->pasts, bytes_of_field(reviewed->recording.header->snapshot));
}

static bool appraise(Review *review, const Reviewed *reviewed, Kept *kept, Arena *scratch,
                     Arena *arena, Error *err) {
  Past *past = past_of(review, reviewed);
  Reader *reader = NULL;
  if (past->cause && past->cause->kind == CAUSE(DOUBT))
    return error_set(err, ERROR_STORE, "%s", past->cause->reason);
  if (past->cause) {
    kept->appraisal.on_all.cause = charge_of(past->cause, arena);
  } else {
    if (!stored_open(&reviewed->recording, scratch, &reader, err))
      return false;
    pasts_watch(review->pasts, past);
    kept->appraisal = appraisal_make(reader, past->impact, &review->inputs, scratch, arena);
    pasts_watch(review->pasts, NULL);
    if (!reader_check(reader, err) || (past->impact && !impact_check(past->impact, err)) ||
        !cancel_check(err))
      return false;
  }
  kept->grounds = grounds_take(&reviewed->recording, reader ? reader_index(reader) : NULL, past,
                               &review->inputs, arena);
  kept->id = digest_of(bytes_random(scratch, sizeof kept->id));
  return true;
}

static const Kept *rule_out(const Review *review, const Charge *cause) {
  Kept *kept = ARENA_NEW(review->arena, Kept);
  kept->appraisal.on_all.cause = cause;
  return kept;
}

// A doubt is never kept, since what could not be read may be readable next time.
static const Kept *recall_or_appraise(Review *review, const Reviewed *reviewed) {
  Cache *cache = file_cache_values(review->suite->files);
  Digest slot =
      cache_slot(review->proves ? "appraisal" : "appraisal without proofs",
                 review->suite->project->root, bytes_of_field(reviewed->recording.header->id));
  const Kept *known = cache_get(cache, slot, review->arena);
  if (known && grounds_stand(&known->grounds, &reviewed->recording, &review->inputs))
    return known;
  Arena *arena = arena_new(), *scratch = arena_new();
  Kept *kept = ARENA_NEW(arena, Kept);
  Error err;
  bool ok = appraise(review, reviewed, kept, scratch, arena, &err);
  if (ok) {
    cache_put(cache, slot, kept, arena);
    arena_retain(review->arena, arena);
  }
  arena_free(scratch);
  arena_free(arena);
  return ok ? kept : rule_out(review, doubt(&err, review->arena));
}

static const Kept *load(Review *review, Bytes id, Reviewed *reviewed) {
  Error err;
  if (!stored_find(review->suite, id, review->arena, &reviewed->recording, &err))
    return rule_out(review, doubt(&err, review->arena));
  if (!reviewed->recording.header)
    return rule_out(review, &EXPIRED);
  if (reviewed->recording.header->recorder_version < review->recorder_version)
    return rule_out(review, &OUTDATED);
  return recall_or_appraise(review, reviewed);
}

static Reviewed *recording_of(Review *review, const Winnow__Record *record) {
  Bytes id = bytes_of_field(record->recording);
  TableEntry *slot = table_enter(review->arena, &review->recordings, id);
  if (slot->value)
    return slot->value;
  Reviewed *reviewed = slot->value = ARENA_NEW(review->arena, Reviewed);
  reviewed->kept = load(review, id, reviewed);
  return reviewed;
}

// What rules the record out before any of its spans is looked at.
static Finding check_whole(const Appraisal *appraisal, const Winnow__Record *record) {
  if (appraisal->on_all.cause)
    return appraisal->on_all;
  bool is_damaged = false;
  for (size_t i = 0; i < record->n_spans; i++)
    is_damaged |= record->spans[i] >= appraisal->span_count;
  return (Finding){.cause = is_damaged ? &DAMAGED : NULL};
}

// Names the test, with the digests of the classes that the framework looks at for it. The grounds
// may lack their code, which may name a class that is gone.
static const char *topic_of(const Review *review, const Winnow__Test *test, Arena *arena) {
  const Program *program = review->suite->program;
  Table family = {0};
  for (size_t i = 0; i < test->n_classes; i++)
    for (const char *name = test->classes[i], *end = name; *end;) {
      end = strchrnul(end + 1, '$');
      program_supertypes(program, text_slice(arena, name, (size_t)(end - name)), arena, &family);
    }
  uint64_t hash = hash_bytes(0, message_pack(arena, test));
  TABLE_EACH (class, family)
    hash = hash_bytes(hash,
                      digest_bytes(&program_entry(program, (const char *)class->key.data)->digest));
  return text_format(arena, "unseen %llx", (unsigned long long)hash);
}

static const Charge *ask_framework(Review *review, const Reviewed *reviewed,
                                   const Winnow__Test *test, Arena *scratch) {
  Past *past = past_of(review, reviewed);
  if (past->cause || !past->impact)
    return charge_of(past->cause, review->arena);
  pasts_watch(review->pasts, past);
  const Cause *cause = framework_sees_change(past->impact, test, scratch);
  pasts_watch(review->pasts, NULL);
  Error err;
  return cause || impact_check(past->impact, &err) ? charge_of(cause, review->arena)
                                                   : doubt(&err, review->arena);
}

static const Charge *check_framework(Review *review, const Reviewed *reviewed,
                                     const Winnow__Test *test) {
  FileCache *files = review->suite->files;
  Arena *scratch = arena_new();
  const char *topic = topic_of(review, test, scratch);
  const Charge *cause = NULL;
  if (!file_cache_get_note(files, reviewed->kept->id, topic, scratch).data) {
    cause = ask_framework(review, reviewed, test, scratch);
    if (!cause)
      file_cache_put_note(files, reviewed->kept->id, topic, (Bytes){0});
  }
  arena_free(scratch);
  return cause;
}

Finding review_record(Review *review, const Winnow__Record *record) {
  if (cancel_requested())
    return (Finding){.cause = &CANCELLED};
  const Reviewed *reviewed = recording_of(review, record);
  const Appraisal *appraisal = &reviewed->kept->appraisal;
  Finding finding = check_whole(appraisal, record);
  if (!finding.cause)
    finding = appraisal_find(appraisal, record->spans, record->n_spans);
  if (!finding.cause && framework_reaches(&appraisal->framework, record->test))
    finding.cause = check_framework(review, reviewed, record->test);
  return finding;
}

static bool open_reader(const Review *review, Reviewed *reviewed, Error *err) {
  return reviewed->reader ||
         stored_open(&reviewed->recording, review->arena, &reviewed->reader, err);
}

static const Cause *check_by_class(Review *review, const Impact *impact, const Winnow__Fact *fact,
                                   Arena *scratch) {
  if (fact->kind != FACT(USE) || !impact)
    return inputs_check(&review->inputs, fact);
  ChangeList changes = impact_changes_in(impact, fact->name);
  LIST_EACH (change, changes)
    if ((*change)->verdict != VERDICT_PRESERVING)
      return cause_of_change(scratch, *change, "its class uses that class");
  return NULL;
}

static const Cause *check_spans_by_class(Review *review, const Reviewed *reviewed,
                                         const Winnow__Record *record, Arena *scratch) {
  const Past *past = past_of(review, reviewed);
  const Cause *cause = past->cause;
  for (size_t i = 0; i < record->n_spans && !cause; i++) {
    const Winnow__Span *span = reader_span(reviewed->reader, record->spans[i], scratch);
    if (i > 0 && span->kind != SPAN(SET_UP))
      break;
    uint32_t fact;
    for (RunCursor cursor = span_facts(span); !cause && runs_next(&cursor, &fact);)
      cause = check_by_class(review, past->impact, reader_fact(reviewed->reader, fact), scratch);
  }
  return cause;
}

Finding review_record_by_class(Review *review, const Winnow__Record *record) {
  Reviewed *reviewed = recording_of(review, record);
  Finding finding = check_whole(&reviewed->kept->appraisal, record);
  Error err;
  if (finding.cause)
    return finding;
  if (!open_reader(review, reviewed, &err))
    return (Finding){.cause = doubt(&err, review->arena)};
  Arena *scratch = arena_new();
  finding.cause = charge_of(check_spans_by_class(review, reviewed, record, scratch), review->arena);
  arena_free(scratch);
  if (!reader_check(reviewed->reader, &err))
    finding.cause = doubt(&err, review->arena);
  return finding;
}

// The test runs in any case, so a recording that cannot be read only leaves less to tell.
void review_trace(Review *review, const Winnow__Record *record, Finding finding, Arena *arena,
                  Winnow__Decision *decision) {
  Error ignored;
  Reviewed *reviewed = finding.is_in_span ? recording_of(review, record) : NULL;
  if (!reviewed || !open_reader(review, reviewed, &ignored))
    return;
  Arena *scratch = arena_new();
  const Winnow__Span *span = reader_span(reviewed->reader, finding.span, scratch);
  TextList path = reader_path(reviewed->reader, span, finding.method, arena);
  if (reader_check(reviewed->reader, &ignored)) {
    if (span->kind != SPAN(TEST) || !text_equal(span->name, decision->test))
      decision->inherited_from = (char *)span_describe(span, arena);
    decision->path = (char **)path.items;
    decision->n_path = path.count;
  }
  arena_free(scratch);
}
