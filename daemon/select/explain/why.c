// The decisions of the last run; for one test, the next run's too, and every change that it meets.
#include "base/cancel.h"
#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "select/ask/judge.h"
#include "select/compare/compare.h"
#include "select/explain/hits.h"
#include "select/explain/last_run.h"
#include "select/explain/naming.h"

static Winnow__SourceLine *line_at(Edition *edition, const Winnow__Place *place) {
  const Member *method = place ? edition_method(edition, place->method) : NULL;
  return method ? edition_line(edition, method->owner, place->line) : NULL;
}

static void add_divergence(const Delta *delta, const Hit *hit, Winnow__Affect *affect) {
  const Winnow__Proof *proof = delta_proof(delta, hit->change);
  if (!proof || !proof->n_divergences)
    return;
  const Winnow__Divergence *shown = proof->divergences[0];
  for (size_t i = proof->n_divergences; hit->cause && i--;)
    if (text_equal(proof->divergences[i]->text, hit->cause->change->cause))
      shown = proof->divergences[i];
  affect->old_line = line_at(delta->sides[SIDE_OLD], shown->places[shown->n_places - 1]);
  affect->new_line = line_at(delta->sides[SIDE_NEW], shown->new_place);
}

static const char *why_harmless(const Change *change) {
  return change->verdict == VERDICT_PRESERVING ? change->cause
                                               : "the test does not get to where the versions part";
}

static Winnow__Affect *describe_hit(const Hits *hits, const Hit *hit, const char *test,
                                    Arena *arena) {
  Winnow__Affect *affect = MESSAGE_NEW(arena, affect);
  bool has_own_verdict = hit->cause && hit->cause->change->verdict == VERDICT_DIVERGING;
  affect->change = compare_describe(has_own_verdict ? hit->cause->change : hit->change, arena);
  affect->harmless = !hit->cause;
  const char *reason = hit->cause ? hit->cause->reason : why_harmless(hit->change);
  affect->reason = text_copy(arena, reason ? reason : "");
  LIST_EACH (needed, hit->change->dependences)
    MESSAGE_PUSH(arena, affect, depends_on, compare_describe(*needed, arena));
  TagList refactorings = delta_refactorings_of(hits->delta, hit->change);
  affect->refactorings = refactorings.items;
  affect->n_refactorings = refactorings.count;
  add_divergence(hits->delta, hit, affect);
  if (!hit->span)
    return affect;
  if (hit->span->kind != SPAN(TEST) || !text_equal(hit->span->name, test))
    affect->inherited_from = (char *)span_describe(hit->span, arena);
  TextList path = recording_path(&hits->volume->recording, hit->span, hit->method, arena);
  affect->path = (char **)path.items;
  affect->n_path = path.count;
  return affect;
}

static void add_affects(Entrant entrant, Winnow__Decision *decision, Arena *arena) {
  Hits hits = entrant.basis ? hits_find(entrant.shelf, entrant.basis, arena) : (Hits){0};
  Table told = {0};
  LIST_EACH (hit, hits.all)
    if ((hit->cause || !delta_is_trivial(hits.delta, hit->change)) &&
        table_add(arena, &told, text_format(arena, "%p", (const void *)hit->change)))
      MESSAGE_PUSH(arena, decision, affects, describe_hit(&hits, hit, decision->test, arena));
}

// The tests of a group are decided together, and a test runs for those that need it.
static bool is_asked_about(const void *end, const Winnow__Test *test) {
  return *test->group || test->n_needs || naming_ends_with(test->name, end);
}

static bool choose_test(const LastRun *run, const Judgement *next, const char **out) {
  const Enquiry *enquiry = run->enquiry;
  TextList names = {0};
  for (size_t i = 0; i < run->report->n_decisions; i++)
    LIST_PUSH(enquiry->arena, &names, run->report->decisions[i]->test);
  DecisionList decisions = judgement_decisions(next, enquiry->arena);
  LIST_EACH (decision, decisions)
    LIST_PUSH(enquiry->arena, &names, (*decision)->test);
  return naming_choose(names, enquiry->subject, "recorded test", enquiry->arena, out, enquiry->err);
}

static void add_next_run(const Judgement *next, const char *test, Winnow__Explanation *out,
                         Arena *arena) {
  LIST_EACH (ruling, next->rulings)
    LIST_EACH (decision, ruling->decisions)
      if (text_equal((*decision)->test, test)) {
        Shelf *shelf = shelf_new(ruling->suite, arena);
        add_affects(entrant_of(shelf, *decision, clock_micros()), *decision, arena);
        MESSAGE_PUSH(arena, out, next_run, *decision);
      }
}

static bool explain_test(LastRun *run, Winnow__Explanation *out) {
  const Enquiry *enquiry = run->enquiry;
  Arena *arena = enquiry->arena;
  Inquiry inquiry = {enquiry->store,  enquiry->files,          enquiry->project,
                     enquiry->caller, .picks = is_asked_about, .context = enquiry->subject};
  Judgement next;
  Error unknown;
  if (!judge_checkout(&inquiry, arena, &next, &unknown)) {
    next = (Judgement){0};
    out->next_run_unknown = text_copy(arena, unknown.message);
  }
  const char *test;
  if (!cancel_check(enquiry->err) || !choose_test(run, &next, &test))
    return false;
  for (size_t i = 0; i < run->report->n_decisions; i++) {
    Winnow__Decision *decision = run->report->decisions[i];
    if (text_equal(decision->test, test)) {
      add_affects(last_run_entrant(run, decision), decision, arena);
      MESSAGE_PUSH(arena, out, last_run, decision);
    }
  }
  add_next_run(&next, test, out, arena);
  return true;
}

bool explain_why(const Enquiry *enquiry, Winnow__Explanation *out) {
  LastRun run;
  if (!last_run_open(enquiry, &run))
    return false;
  out->summary = last_run_summary(&run);
  if (*enquiry->subject)
    return explain_test(&run, out);
  out->last_run = run.report->decisions;
  out->n_last_run = run.report->n_decisions;
  return true;
}
