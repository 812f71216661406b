// extractions.c: finds code that left a member for a new method which the member now calls. With
// the sides swapped, the same search finds methods that were inlined.
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "refactor/match/matcher.h"

enum { NESTING_LIMIT = 3, CALL_LIMIT = 200, REPEAT_LIMIT = 8, RESULT_SEARCH_LIMIT = 200 };

enum { TELLING_WORD_COUNT = 4 }; // Shorter statements are often alike by chance.

// What has become of a statement of the host that may have gone into a helper.
typedef struct Fate {
  const StatementPair *pair; // In the host itself, or NULL.
  double taken;              // Its likeness to a statement of a helper; zero if it is in none.
  bool is_gone;              // It is in a helper, and so is not what `pair` takes it for.
} Fate;

typedef struct Search {
  Matcher *matcher;
  const Pair *host;
  Side side, source;  // Of the helpers, and of the host that has their code.
  Fate *fates;        // By the statement's index.
  EntityList helpers; // One for each call that was tried.
  Arena *scratch;
} Search;

static const Body *source_body(const Search *search) {
  return search->host->sides[search->source]->body;
}

static Substitution substitution_for(const Search *search, Side side) {
  return (Substitution){.renamed = side == SIDE_OLD ? &search->matcher->class_words : NULL};
}

// The statements of the host that did not simply stay.
static ReadingList loose_statements(const Search *search, const Entity *helper) {
  Substitution substitution = substitution_for(search, search->source);
  ReadingList all =
      statements_read(search->host->sides[search->source], helper, &substitution, search->scratch);
  ReadingList loose = {0};
  LIST_EACH (reading, all) {
    const Fate *fate = &search->fates[reading->statement->index];
    if (fate->taken < 0.9 && (!fate->pair || fate->pair->likeness < LIKENESS_OF_SUBSTITUTED))
      LIST_PUSH(search->scratch, &loose, *reading);
  }
  return loose;
}

// In the host, the fields of the helper's object are reached through the receiver of the call.
static void bind_receiver(const Search *search, const Entity *helper, const Call *call,
                          Substitution *bound) {
  if (!call->receiver || node_is(call->receiver, "this") || helper->flags & ACC_STATIC)
    return;
  for (const Node *node = helper->code; node != node_end(helper->code); node++) {
    const Entity *field = snippet_is_variable(node)
                              ? roster_field(helper->owner, node_text(node, search->scratch))
                              : NULL;
    if (!field || !field->match || table_has(&helper->body->named, field->name))
      continue;
    Phrase access = phrase_of(call->receiver, search->scratch);
    LIST_PUSH(search->scratch, &access.tokens, phrase_name(".", WORD_PUNCTUATION));
    LIST_PUSH(search->scratch, &access.tokens, phrase_name(field->name, WORD_VARIABLE));
    phrase_define(bound, field->name, access, search->scratch);
  }
}

static Substitution bind_arguments(const Search *search, const Entity *helper, const Call *call,
                                   const Substitution *outer) {
  Substitution bound = substitution_for(search, search->side);
  bind_receiver(search, helper, call, &bound);
  for (size_t i = 0; i < helper->parameters.count && i < call->arguments.count; i++) {
    Phrase argument = phrase_of(call->arguments.items[i], search->scratch);
    phrase_define(&bound, helper->parameters.items[i]->name,
                  phrase_substitute(&argument, outer, search->scratch), search->scratch);
  }
  return bound;
}

static bool holds_value(const Reading *whole, const Reading *part) {
  const Phrase *value = &part->statement->phrase;
  if (value->value_end - value->value_start < 3)
    return false;
  return phrase_count(&whole->statement->phrase, &part->phrase) ||
         phrase_count(&whole->phrase, &part->phrase) ||
         phrase_count(&whole->statement->phrase, value);
}

// How alike a helper's statement and the part of the host that its call replaced are.
static double likeness_to_replaced(const Search *search, const StatementPair *site,
                                   const Call *call, const Reading *result) {
  double best = 0;
  LIST_EACH (replacement, site->replacements) {
    const Node *own = replacement->sides[search->side], *part = replacement->sides[search->source];
    if (!own || !part || own > call->node || call->node >= node_end(own))
      continue;
    Phrase phrase = phrase_of(part, search->scratch);
    if (phrase.hash == result->phrase.value_hash ||
        phrase.hash == result->statement->phrase.value_hash)
      best = fmax(best, 0.85);
    if (phrase.words.count >= 2 && phrase_count(&result->phrase, &phrase))
      best = fmax(best, 0.7);
    best = fmax(best, likeness_of_values(part, &phrase, result->statement->value, &result->phrase));
  }
  return best;
}

// What a helper returns may have been only a part of a statement.
static void match_results(const Search *search, const ReadingList readings[SIDE_COUNT],
                          const Call *call, Alignment *alignment) {
  Side side = search->side;
  const StatementPair *site = matching_statement(search->host->body, call->statement);
  LIST_EACH (pair, alignment->pairs) {
    Reading whole = {pair->sides[search->source], pair->sides[search->source]->phrase};
    if (pair->likeness < 0.85 && !pair->sides[side]->is_compound &&
        holds_value(&whole, &readings[side].items[pair->sides[side]->index]))
      pair->likeness = 0.85;
  }
  StatementList left = {0};
  LIST_EACH (statement, alignment->unmatched[side]) {
    const Reading *result = &readings[side].items[(*statement)->index];
    StatementPair pair = {.likeness = 0.85};
    pair.sides[side] = *statement;
    for (size_t i = 0; i < readings[search->source].count && i < RESULT_SEARCH_LIMIT; i++)
      if (!pair.sides[search->source] && !(*statement)->is_compound &&
          holds_value(&readings[search->source].items[i], result))
        pair.sides[search->source] = readings[search->source].items[i].statement;
    if (!pair.sides[search->source] && site && node_is((*statement)->node, "return_statement")) {
      pair.likeness = likeness_to_replaced(search, site, call, result);
      pair.sides[search->source] = pair.likeness >= 0.6 ? site->sides[search->source] : NULL;
    }
    if (pair.sides[search->source])
      LIST_PUSH(search->matcher->arena, &alignment->pairs, pair);
    else
      LIST_PUSH(search->matcher->arena, &left, *statement);
  }
  alignment->unmatched[side] = left;
}

static bool is_accessor(const Entity *helper) {
  if (helper->body->statements.count != 1)
    return false;
  const Statement *only = helper->body->statements.items[0];
  return node_is(only->value, "identifier") &&
         (only->target || node_is(only->node, "return_statement"));
}

static bool calls(const Statement *statement, const Entity *method) {
  return phrase_count_word(&statement->phrase, phrase_name(method->name, WORD_FIXED));
}

// What a helper has of the code that the host lost.
typedef struct Yield {
  double share;     // Of the helper, from 0 to 1.
  double best;      // The likeness of its most alike statement.
  bool is_gone;     // The host has nothing left of some statement.
  bool is_in_place; // The call stands where some of that code stood.
  bool has_whole;   // It has a telling statement of the host, much as that was.
  bool has_callee;  // It makes a call that the host made where it now calls the helper.
} Yield;

static bool takes_over_call(const Statement *own, const Statement *source, const Call *call) {
  const Node *callee = likeness_callee(own->value);
  uint32_t word = callee ? phrase_word_of(callee) : 0;
  return callee && phrase_count_word(&source->phrase, word) >
                       phrase_count_word(&call->statement->phrase, word);
}

static Yield yield_of(const Search *search, const Alignment *alignment, const Call *call) {
  Yield yield = {0};
  double all = 0;
  LIST_EACH (pair, alignment->pairs) {
    const Statement *own = pair->sides[search->side];
    const StatementPair *rival = search->fates[pair->sides[search->source]->index].pair;
    all += likeness_weight(own);
    if (rival && rival->likeness >= pair->likeness + 0.1 &&
        !calls(rival->sides[search->side], own->member))
      continue;
    yield.share += likeness_weight(own) * pair->likeness;
    yield.best = fmax(yield.best, pair->likeness);
    yield.is_gone |= !rival;
    bool is_in_place = rival && rival->sides[search->side] == call->statement;
    yield.is_in_place |= is_in_place;
    yield.has_whole |= (!rival || is_in_place) && pair->likeness >= 0.9 &&
                       own->phrase.words.count >= TELLING_WORD_COUNT;
    yield.has_callee |= is_in_place && takes_over_call(own, pair->sides[search->source], call);
  }
  LIST_EACH (statement, alignment->unmatched[search->side])
    all += likeness_weight(*statement);
  yield.share = all > 0 ? yield.share / all : 0;
  return yield;
}

static bool is_extraction(const Search *search, const Entity *helper, const Alignment *alignment,
                          const Call *call, int depth) {
  Yield yield = yield_of(search, alignment, call);

  bool is_moved = helper->owner != search->host->sides[search->side]->owner;
  // Using a getter or setter is encapsulation, unless the host was itself no more than that.
  if (is_accessor(helper) &&
      (is_moved || (search->side == SIDE_NEW && !is_accessor(search->host->sides[SIDE_OLD]))))
    return false;
  if (!yield.is_in_place && !yield.is_gone && yield.best < 0.85)
    return false;

  if (depth > 1)
    return !is_moved && yield.share >= 0.8;
  if (is_moved && search->host->sides[SIDE_OLD]->kind != ENTITY_METHOD)
    return false;
  if (is_moved &&
      (search->side == SIDE_OLD || (!helper->owner->match && !(helper->flags & ACC_STATIC))))
    return yield.best >= 0.85 && yield.share >= 0.5;
  if (is_moved && yield.has_callee && helper->owner->match && yield.share >= 0.5)
    return true;
  if (is_moved)
    return yield.share >= (yield.best >= 0.9 ? 0.3 : call->receiver ? 0.73 : 0.6);
  return yield.share >= (yield.has_whole ? 0.2 : yield.has_callee || yield.best >= 0.8 ? 0.3 : 0.5);
}

static void take_statements(Search *search, const Alignment *alignment) {
  LIST_EACH (pair, alignment->pairs) {
    const Statement *statement = pair->sides[search->source];
    Fate *fate = &search->fates[statement->index];
    fate->taken = fmax(fate->taken, pair->likeness);
    if (!fate->pair || pair->likeness <= fate->pair->likeness ||
        !node_is(statement->node, pair->sides[search->side]->node->kind))
      continue;
    fate->is_gone = !statement->target ||
                    !snippet_equal(statement->target, fate->pair->sides[search->side]->target);
  }
}

static bool is_recorded(const Search *search, const Entity *helper) {
  const Matching *matching = search->matcher->matching;
  for (size_t i = matching->extractions.count;
       i-- && matching->extractions.items[i].host == search->host;)
    if (matching->extractions.items[i].helper == helper)
      return true;
  return false;
}

static void record(Search *search, Entity *helper, const Call *call, Alignment alignment) {
  Entity *sides[SIDE_COUNT];
  sides[search->side] = helper;
  sides[search->source] = search->host->sides[search->source];
  alignment.unmatched[search->source] = (StatementList){0};
  Extraction extraction = {
      search->side, helper, search->host, call,
      matcher_add_body(search->matcher, sides[SIDE_OLD], sides[SIDE_NEW], alignment)};
  LIST_PUSH(search->matcher->arena, &search->matcher->matching->extractions, extraction);
}

static size_t times_tried(const Search *search, const Entity *helper) {
  size_t count = 0;
  LIST_EACH (tried, search->helpers)
    count += *tried == helper;
  return count;
}

static void follow_calls(Search *search, const Entity *caller, const Substitution *bound,
                         int depth);

static void try_call(Search *search, Entity *helper, const Call *call, const Substitution *outer,
                     int depth) {
  LIST_PUSH(search->scratch, &search->helpers, helper);
  body_of(helper, search->matcher->arena);
  Substitution bound = bind_arguments(search, helper, call, outer);
  ReadingList readings[SIDE_COUNT];
  readings[search->source] = loose_statements(search, helper);
  readings[search->side] =
      statements_read(helper, search->host->sides[search->source], &bound, search->scratch);
  Alignment alignment = statements_align(readings, search->matcher->arena);
  match_results(search, readings, call, &alignment);
  if (is_extraction(search, helper, &alignment, call, depth)) {
    take_statements(search, &alignment);
    if (!is_recorded(search, helper))
      record(search, helper, call, alignment);
  }
  if (depth < NESTING_LIMIT && times_tried(search, helper) == 1)
    follow_calls(search, helper, &bound, depth + 1);
}

// The first new method with code that overrides an abstract one, or NULL.
static Entity *lone_override(const Search *search, const Entity *method) {
  const Matching *matching = search->matcher->matching;
  EntityList namesakes = matching_members(matching, method->side, method->name);
  for (size_t i = 0; !method->match && i < namesakes.count && i < CALL_LIMIT; i++) {
    Entity *other = namesakes.items[i];
    if (!other->match && other->code && other->kind == ENTITY_METHOD &&
        other->parameters.count == method->parameters.count &&
        matching_inherits(matching, other->owner, method->owner))
      return other;
  }
  return NULL;
}

// Whether the host made the call in the other version too.
static bool is_kept(const Search *search, const Call *call) {
  const StatementPair *pair = matching_statement(search->host->body, call->statement);
  return pair && !pair->replacements.count;
}

static void follow_calls(Search *search, const Entity *caller, const Substitution *bound,
                         int depth) {
  LIST_EACH (call, caller->body->calls) {
    Entity *helper = matching_callee(search->matcher->matching, call);
    if (helper && !helper->code && call->receiver)
      helper = lone_override(search, helper);
    if (!helper || helper->match || !helper->code || helper->is_constructor ||
        search->helpers.count >= CALL_LIMIT)
      continue;

    if (times_tried(search, helper) < REPEAT_LIMIT && (depth > 1 || !is_kept(search, call)))
      try_call(search, helper, call, bound, depth);
  }
}

static int compare_statements(const void *a, const void *b) {
  const Statement *x = *(const Statement *const *)a, *y = *(const Statement *const *)b;
  return (x->index > y->index) - (x->index < y->index);
}

// Takes what the helpers account for out of the host's own match.
static void settle(const Search *search) {
  BodyMatch *body = search->host->body;
  size_t count = 0;
  StatementList *callers = &body->unmatched[search->side], *left = &body->unmatched[search->source];
  LIST_EACH (statement, *left)
    if (search->fates[(*statement)->index].taken == 0)
      left->items[count++] = *statement;
  left->count = count;
  count = 0;
  LIST_EACH (pair, body->pairs) {
    if (search->fates[pair->sides[search->source]->index].is_gone)
      LIST_PUSH(search->matcher->arena, callers, pair->sides[search->side]);
    else
      body->pairs.items[count++] = *pair;
  }
  body->pairs.count = count;
  matcher_index_body(search->matcher, body);
  if (callers->count)
    qsort(callers->items, callers->count, sizeof(Statement *), compare_statements);
}

static void search_host(Matcher *matcher, const Pair *host, Side side) {
  Search search = {matcher, host, side, side_opposite(side), .scratch = arena_new()};
  search.fates = ARENA_ARRAY(search.scratch, Fate, source_body(&search)->statements.count);
  LIST_EACH (pair, host->body->pairs)
    search.fates[pair->sides[search.source]->index].pair = pair;
  follow_calls(&search, host->sides[side], &(Substitution){0}, 1);
  if (search.helpers.count)
    settle(&search);
  arena_free(search.scratch);
}

void extractions_find(Matcher *matcher) {
  for (EntityKind kind = ENTITY_METHOD; kind <= ENTITY_FIELD; kind++)
    LIST_EACH (host, matcher->matching->pairs[kind])
      if ((*host)->sides[SIDE_OLD]->hash != (*host)->sides[SIDE_NEW]->hash) {
        search_host(matcher, *host, SIDE_NEW);
        search_host(matcher, *host, SIDE_OLD);
      }
}
