// methods.c: pairs methods whose name, parameters or class changed.
#include <math.h>

#include "base/text.h"
#include "refactor/match/members.h"

enum { NAMESAKE_LIMIT = 32 }; // How many methods of one name are looked at.

enum { SIZE_RATIO_LIMIT = 50 }; // Beyond it, a small method is not looked for in a large one.

// What speaks for two methods being one.
typedef struct Evidence {
  bool same_name, same_parameters, same_result;
  bool voted;         // Calls of the one became calls of the other.
  bool has_code;      // Both have statements.
  bool lacks_code;    // Neither has.
  double names;       // These are likenesses, from 0 to 1.
  double parameters;  // By names and types.
  double least, most; // How much of the less and of the more covered one is matched.
  double size;        // Of the smaller, in words.
} Evidence;

static double likeness_of_parameters(const Matcher *matcher, const Entity *old, const Entity *new) {
  size_t count = old->parameters.count + new->parameters.count;
  double shared = 0;
  LIST_EACH (a, old->parameters) {
    double best = 0;
    uint64_t type = matcher_type(matcher, *a);
    LIST_EACH (b, new->parameters)
      best = fmax(best, text_equal((*a)->name, (*b)->name) + (type == matcher_type(matcher, *b)));
    shared += best;
  }
  return count ? fmin(1, shared / (double)count) : 1;
}

static void compare_code(const Matcher *matcher, const Entity *old, const Entity *new,
                         Evidence *evidence) {
  if (old->hash == new->hash) {
    evidence->least = evidence->most = 1;
    return;
  }
  size_t both = old->body->words.count + new->body->words.count;
  if (!evidence->same_name && (double)both > SIZE_RATIO_LIMIT * evidence->size)
    return;
  double shared = (double)phrase_shared(old->body->words, new->body->words);
  if (shared < 0.25 * evidence->size)
    return;
  Arena *scratch = arena_new();
  Alignment alignment = statements_compare(old, new, &matcher->class_words, scratch);
  double covers[] = {statements_cover(&alignment, SIDE_OLD),
                     statements_cover(&alignment, SIDE_NEW)};
  evidence->least = fmin(covers[SIDE_OLD], covers[SIDE_NEW]);
  evidence->most = fmax(covers[SIDE_OLD], covers[SIDE_NEW]);
  arena_free(scratch);
}

static void add_words(IdList *words, const Body *body, Arena *arena) {
  LIST_EACH (word, body->words)
    LIST_PUSH(arena, words, *word);
}

// The words of a method and of the lone methods of its class that it calls, as they may have been
// extracted from it or inlined into it. There are none if it calls none.
static IdList words_with_helpers(const Matcher *matcher, const Entity *method, Arena *arena) {
  enum { HELPER_LIMIT = 32, CALL_LIMIT = 256 };
  EntityList helpers = {0};
  IdList words = {0};
  for (size_t i = 0; i < method->body->calls.count && i < CALL_LIMIT; i++) {
    const Call *call = &method->body->calls.items[i];
    if (call->receiver || call->is_creation || helpers.count == HELPER_LIMIT)
      continue;
    Entity *helper = matching_callee(matcher->matching, call);
    if (!helper || helper->match || helper == method || helper->owner != method->owner ||
        entity_list_has(helpers, helper))
      continue;
    LIST_PUSH(arena, &helpers, helper);
    add_words(&words, body_of(helper, matcher->arena), arena);
  }
  if (helpers.count)
    add_words(&words, method->body, arena);
  phrase_sort(&words);
  return words;
}

static double likeness_with_helpers(const Matcher *matcher, const Entity *old, const Entity *new) {
  Arena *scratch = arena_new();
  double likeness =
      fmax(phrase_likeness(words_with_helpers(matcher, old, scratch), new->body->words),
           phrase_likeness(old->body->words, words_with_helpers(matcher, new, scratch)));
  arena_free(scratch);
  return likeness;
}

static Evidence evidence_for(const Matcher *matcher, const Entity *old, const Entity *new) {
  size_t old_size = old->body->words.count, new_size = new->body->words.count;
  Evidence evidence = {.same_name = old->is_constructor || text_equal(old->name, new->name),
                       .same_parameters = matcher_parameter_types(matcher, old) ==
                                          matcher_parameter_types(matcher, new),
                       .same_result = matcher_type(matcher, old) == matcher_type(matcher, new),
                       .voted = matcher_votes(matcher, old, new),
                       .has_code = old_size && new_size,
                       .lacks_code = !old_size && !new_size,
                       .names = phrase_likeness_of_names(old->name, new->name),
                       .parameters = likeness_of_parameters(matcher, old, new),
                       .size = fmin((double)old_size, (double)new_size)};
  if (evidence.has_code)
    compare_code(matcher, old, new, &evidence);

  return evidence;
}

static double rank_of(const Evidence *e) {
  return 0.1 + (e->lacks_code ? 0.5 : (e->least + e->most) / 2) + 0.3 * e->same_name +
         0.25 * e->names + 0.2 * e->parameters + 0.05 * e->same_parameters + 0.05 * e->same_result +
         0.3 * e->voted;
}

// Whether another method of its family, as an override is, was renamed in the same way.
static bool follows_namesake(const Matcher *matcher, const Entity *old, const Entity *new) {

  EntityList namesakes = matching_members(matcher->matching, SIDE_OLD, old->name);
  for (size_t i = 0; i < namesakes.count && i < NAMESAKE_LIMIT; i++) {
    const Entity *match = namesakes.items[i]->match;
    if (match && match->kind == ENTITY_METHOD && text_equal(match->name, new->name))
      return true;
  }
  return false;
}

// Whether `class` has come to inherit code under the name of `old`, which then was not renamed.
static bool is_now_inherited(const Matcher *matcher, const Entity *old, const Entity *class) {
  EntityList namesakes = matching_members(matcher->matching, SIDE_NEW, old->name);
  for (size_t i = 0; i < namesakes.count && i < NAMESAKE_LIMIT; i++) {
    const Entity *other = namesakes.items[i];
    if (other->code && other->match && !other->match->code &&
        matching_inherits(matcher->matching, class, other->owner))
      return true;
  }
  return false;
}

// A call that changed is too little where the name and the result have changed as well.
static bool is_renamed_without_code(const Matcher *matcher, const Entity *old, const Entity *new,
                                    const Evidence *e) {
  bool is_followed =
      follows_namesake(matcher, old, new) || (e->voted && (e->same_result || e->names >= 0.6));
  return (is_followed && e->parameters >= 0.4) ||
         (e->same_parameters && e->same_result && e->names >= 0.4 &&
          members_in_same_place(old, new));
}

static double score_in_class(const Matcher *matcher, const Entity *old, const Entity *new) {
  Evidence e = evidence_for(matcher, old, new);
  bool placed = members_in_same_place(old, new);
  double rank = rank_of(&e) + 0.1 + 0.05 * placed;
  if (e.same_name && e.has_code && e.least < 0.28 && !e.same_result)
    return SCORE_DOUBTFUL;
  if (e.same_name)
    return e.lacks_code || e.most >= 0.2 || e.parameters >= 0.3 || placed ? rank : 0;
  bool voted = e.voted || follows_namesake(matcher, old, new);

  if (e.lacks_code)
    return is_renamed_without_code(matcher, old, new, &e) ? rank : 0;
  double code = (3 * e.least + 2 * e.most) / 5, least = e.least;
  if (voted && e.names >= 0.6)
    code = least = fmax(code, phrase_likeness(old->body->words, new->body->words));
  double whole = e.has_code && e.same_parameters && code < 0.7
                     ? 0.85 * likeness_with_helpers(matcher, old, new)
                     : 0;
  if (whole > code) {
    rank += whole - code + 0.1;
    code = least = whole;
  }
  double needed = 0.76 - 0.25 * e.names - 0.09 * e.same_parameters - 0.03 * e.same_result -
                  0.08 * placed - 0.3 * voted + (e.size < 6 ? 0.08 : 0);
  if (code < needed || is_now_inherited(matcher, old, new->owner))
    return 0;
  return least < 0.42 || (e.least < 0.3 && e.names < 0.6 && whole < 0.6) ||
                 (!placed && !voted && e.parameters <= 0.3)
             ? SCORE_DOUBTFUL
             : rank;
}

static double score_across(const Matcher *matcher, const Entity *old, const Entity *new) {
  if (old->is_initializer)
    return 0;
  bool same_name = text_equal(old->name, new->name) || old->is_constructor;
  if (!same_name && phrase_likeness(old->body->words, new->body->words) < 0.4)
    return 0;
  Evidence e = evidence_for(matcher, old, new);
  if (!e.lacks_code && e.most < 0.3)
    return 0;
  bool kin = matcher_are_kin(matcher, old->owner, new->owner);
  double rank = rank_of(&e) + 0.1 * kin;
  if (!kin && !old->owner->match && !new->owner->match)
    return e.least >= 0.9 && !old->is_constructor ? SCORE_DOUBTFUL : 0;
  if (old->is_constructor)
    return kin && e.least >= 0.6 ? rank : 0;
  if (e.lacks_code)
    return e.same_name && e.same_parameters && e.same_result && kin && !old->code == !new->code
               ? rank
               : 0;

  double code = (e.least + e.most) / 2;
  double needed = e.same_name ? 0.6 - 0.15 * e.parameters - 0.1 * kin
                              : 0.9 - 0.2 * e.names - 0.25 * e.voted + (e.size < 8 ? 0.25 : 0) +
                                    (e.same_name || new->owner->match ? 0 : 0.1);
  if (code < needed)
    return 0;
  // Any two classes may have a `return false;`.
  bool is_unsure = e.size < 5
                       ? !members_are_linked(old, new)
                       : e.size > 8 && phrase_likeness(old->body->words, new->body->words) < 0.65;
  return !kin && is_unsure ? SCORE_DOUBTFUL : rank;
}

static double score_of(Matcher *matcher, const Entity *old, const Entity *new) {
  if (old->is_constructor != new->is_constructor || old->is_initializer != new->is_initializer)
    return 0;
  return old->owner->match == new->owner ? score_in_class(matcher, old, new)
                                         : score_across(matcher, old, new);
}

// A method that became abstract may have left its code to subclasses, and the reverse.
static void follow_code(Matcher *matcher, Entity *with_code) {
  EntityList namesakes =
      matching_members(matcher->matching, side_opposite(with_code->side), with_code->name);
  LIST_EACH (other, namesakes) {
    if ((*other)->kind != ENTITY_METHOD || (*other)->match || !(*other)->code)
      continue;
    Entity *old = with_code->side == SIDE_OLD ? with_code : *other;
    Entity *new = with_code->side == SIDE_OLD ? *other : with_code;
    body_of(old, matcher->arena);
    body_of(new, matcher->arena);
    if (matcher_are_kin(matcher, old->owner, new->owner) &&
        evidence_for(matcher, old, new).least >= 0.8)
      matcher_pair(matcher, old, new);
  }
}

void methods_match(Matcher *matcher) {
  // The code of the first round's pairs tells the second of more names that were replaced.
  for (int round = 0; round < 2; round++) {
    size_t known = matcher->matching->pairs[ENTITY_METHOD].count;
    members_match_lone(matcher, ENTITY_METHOD, score_of);
    if (matcher->matching->pairs[ENTITY_METHOD].count == known)
      break;
  }
  const PairList *pairs = &matcher->matching->pairs[ENTITY_METHOD];
  for (size_t i = 0, count = pairs->count; i < count; i++) {
    Entity *old = pairs->items[i]->sides[SIDE_OLD], *new = pairs->items[i]->sides[SIDE_NEW];
    if (!old->code != !new->code)
      follow_code(matcher, old->code ? old : new);
  }
}
