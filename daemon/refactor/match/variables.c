// variables.c: pairs the parameters and variables of two members by where their code uses them.
#include <math.h>

#include "base/text.h"
#include "refactor/match/matcher.h"
#include "refactor/match/nearest.h"

// What it counts for that two variables are, in a pair of statements:
static const double DECLARED_ALIKE = 3;   // declared, with one name;
static const double USED_ALIKE = 2;       // used, with one name;
static const double DECLARED_INSTEAD = 1; // declared, with two names;
static const double USED_INSTEAD = 1;     // used, the one in the place of the other.

typedef struct Poll {
  Matcher *matcher;
  BodyMatch *body;
  EntityList variables[SIDE_COUNT]; // Parameters first.
  bool *taken[SIDE_COUNT];
  Table places; // Two places in `variables` to one in `candidates`.
  CandidateList candidates;
  Arena *scratch;
} Poll;

static uint32_t place_of(const Entity *variable) {
  return variable->position +
         (variable->kind == ENTITY_PARAMETER ? 0 : (uint32_t)variable->owner->parameters.count);
}

static void vote(Poll *poll, const Entity *old, const Entity *new, double weight) {
  if (!old || !new)
    return;
  Candidate candidate = {.sides = {place_of(old), place_of(new)}};
  Bytes key = {(const uint8_t *)candidate.sides, sizeof candidate.sides};
  uint32_t number = table_number(poll->scratch, &poll->places, key);
  if (number == poll->candidates.count)
    LIST_PUSH(poll->scratch, &poll->candidates, candidate);
  poll->candidates.items[number].score += weight;
}

static bool says(const Statement *statement, const Entity *variable) {
  return phrase_count_word(&statement->phrase, phrase_name(variable->name, WORD_VARIABLE));
}

static void vote_for_kept_names(Poll *poll, const StatementPair *pair) {
  const Statement *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  Table used = {0};
  STATEMENT_EACH (part, new) {
    Entity *variable = body_variable_at(new, part);
    if (variable)
      table_put(poll->scratch, &used, variable->name, variable);
  }
  STATEMENT_EACH (part, old) {
    const Entity *a = body_variable_at(old, part), *b = a ? table_get(&used, a->name) : NULL;
    if (b)
      vote(poll, a, b, a->statement == old && b->statement == new ? DECLARED_ALIKE : USED_ALIKE);
  }
}

static void vote_for_replacements(Poll *poll, const StatementPair *pair) {
  const Statement *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  LIST_EACH (replacement, pair->replacements) {
    const Entity *a = body_variable_at(old, replacement->sides[SIDE_OLD]);
    const Entity *b = body_variable_at(new, replacement->sides[SIDE_NEW]);
    if (a && b && !says(new, a) && !says(old, b))
      vote(poll, a, b,
           a->statement == old && b->statement == new ? DECLARED_INSTEAD : USED_INSTEAD);
  }
}

static void join(Poll *poll, Entity *old, Entity *new) {
  Arena *arena = poll->matcher->arena;
  Pair *pair = ARENA_NEW(arena, Pair);
  *pair = (Pair){.sides = {old, new}};

  LIST_PUSH(arena, &poll->body->variables, pair);
  LIST_PUSH(arena, &poll->matcher->matching->pairs[old->kind], pair);
  for (Side side = 0; side < SIDE_COUNT; side++) {
    Entity *variable = pair->sides[side];
    poll->taken[side][place_of(variable)] = true;
    if (!variable->match) {
      variable->match = pair->sides[side_opposite(side)];
      variable->pair = pair;
    }
  }
}

static bool is_free(const Poll *poll, const Entity *variable) {
  return variable && !poll->taken[variable->side][place_of(variable)];
}

static bool is_of_extraction(const BodyMatch *body) {
  return !body->sides[SIDE_OLD]->match || !body->sides[SIDE_NEW]->match;
}

static void join_parameters_by_name(Poll *poll) {
  LIST_EACH (old, poll->body->sides[SIDE_OLD]->parameters) {
    Entity *new = entity_named(poll->body->sides[SIDE_NEW]->parameters, (*old)->name);
    if (is_free(poll, new))
      join(poll, *old, new);
  }
}

static void join_parameters_by_place(Poll *poll) {
  EntityList old = poll->body->sides[SIDE_OLD]->parameters;
  EntityList new = poll->body->sides[SIDE_NEW]->parameters;
  for (size_t i = 0; old.count == new.count &&i < old.count; i++) {
    Entity *a = old.items[i], *b = new.items[i];
    if (is_free(poll, a) && is_free(poll, b) &&
        (matcher_type(poll->matcher, a) == matcher_type(poll->matcher, b) ||
         phrase_likeness_of_names(a->name, b->name) >= 0.5 || !a->owner->code))
      join(poll, a, b);
  }
}

// The one parameter that has no match yet; NULL if there are none or more.
static Entity *only_free_parameter(const Poll *poll, Side side) {
  Entity *found = NULL;
  LIST_EACH (parameter, poll->body->sides[side]->parameters) {
    if (!is_free(poll, *parameter))
      continue;
    if (found)
      return NULL;
    found = *parameter;
  }
  return found;
}

static void join_last_parameters(Poll *poll) {
  Entity *old = only_free_parameter(poll, SIDE_OLD), *new = only_free_parameter(poll, SIDE_NEW);
  if (old && new &&
      (phrase_likeness_of_names(old->type, new->type) >= 0.4 ||
       (old->position == new->position &&matching_gives_way(poll->body, old, new))))
    join(poll, old, new);
}

// Whether a second variable gave way to `whole` beside `part`, so that they were merged or split.
static bool is_regrouped(const Poll *poll, const Entity *part, const Entity *whole) {
  if (matcher_type(poll->matcher, part) == matcher_type(poll->matcher, whole) ||
      part->kind != ENTITY_PARAMETER || whole->kind != ENTITY_PARAMETER)
    return false;
  size_t parts = 0, wholes = 0;
  LIST_EACH (other, part->owner->parameters)
    parts += is_free(poll, *other) && matching_gives_way(poll->body, *other, whole);
  LIST_EACH (other, whole->owner->parameters)
    wholes += is_free(poll, *other);
  return parts > wholes;
}

// Counts the matched uses of `variable` by whether `other` is in their match.
static void count_uses(const Poll *poll, const Entity *variable, const Entity *other, size_t *with,
                       size_t *without) {
  LIST_EACH (use, variable->uses) {
    const StatementPair *pair = matching_statement(poll->body, *use);
    const Statement *match = pair ? pair->sides[other->side] : NULL;
    if (match)
      ++*(match != other->statement && says(match, other) ? with : without);
  }
}

// Whether the matched statements, taken together, say that `new` is `old` under another name.
static bool is_consistent(const Poll *poll, const Entity *old, const Entity *new) {
  const StatementPair *declaration =
      old->statement ? matching_statement(poll->body, old->statement) : NULL;
  double declared =
      declaration && declaration->sides[SIDE_NEW] == new->statement ? declaration->likeness : 0;
  size_t agreeing = 0, differing = 0;
  count_uses(poll, old, new, &agreeing, &differing);
  count_uses(poll, new, old, &agreeing, &differing);
  agreeing /= 2;
  double types = matcher_type(poll->matcher, old) == matcher_type(poll->matcher, new) ? 1
                 : old->type && new->type ? phrase_likeness_of_names(old->type, new->type)
                                          : 0;
  double names = phrase_likeness_of_names(old->name, new->name);
  bool are_parameters = old->kind == ENTITY_PARAMETER && new->kind == ENTITY_PARAMETER;
  if (old->kind == ENTITY_VARIABLE && new->kind == ENTITY_VARIABLE) {
    if (differing && !agreeing)
      return false;
    bool is_everywhere = agreeing == old->uses.count && agreeing == new->uses.count;
    if (agreeing && !differing && (names >= 0.6 || (is_everywhere && declared > 0)))
      return true;
  }
  double evidence = (are_parameters ? 0.9 : declared) + 0.5 * types + 0.4 * names +
                    0.25 * fmin((double)agreeing, 4) - 0.3 * fmin((double)differing, 4);
  return evidence >= (are_parameters ? 1.2 : 1.1) &&
         (are_parameters || types > 0.34 || declared >= 0.4);
}

// Whether neither their types nor their initial values have anything to do with each other.
static bool are_strangers(const Poll *poll, const Entity *old, const Entity *new) {
  if (!old->code || !new->code ||
      matcher_type(poll->matcher, old) == matcher_type(poll->matcher, new) || !old->type ||
      !new->type || phrase_likeness_of_names(old->type, new->type) >= 0.3)
    return false;
  return phrase_likeness(phrase_of(old->code, poll->scratch).words,
                         phrase_of(new->code, poll->scratch).words) < 0.35;
}

static bool may_join(const Poll *poll, const Entity *old, const Entity *new) {
  bool same_name = text_equal(old->name, new->name);
  if (is_of_extraction(poll->body)) {
    // A helper's parameter stands for an argument, whatever that is called.
    const Entity *in_host = old->owner->match ? old : new;

    if (old->kind != ENTITY_VARIABLE || new->kind != ENTITY_VARIABLE ||
        (!same_name && in_host->match))
      return false;
  }
  if (old->kind != new->kind && !(old->kind == ENTITY_VARIABLE ? old : new)->code)
    return false;
  if (are_strangers(poll, old, new))
    return false;
  return same_name || (is_consistent(poll, old, new) && !is_regrouped(poll, old, new) &&
                       !is_regrouped(poll, new, old));
}

static void join_by_votes(Poll *poll) {
  LIST_EACH (pair, poll->body->pairs) {
    vote_for_kept_names(poll, pair);
    vote_for_replacements(poll, pair);
  }
  nearest_rank(&poll->candidates);
  LIST_EACH (candidate, poll->candidates) {
    Entity *old = poll->variables[SIDE_OLD].items[candidate->sides[SIDE_OLD]];
    Entity *new = poll->variables[SIDE_NEW].items[candidate->sides[SIDE_NEW]];
    if (is_free(poll, old) && is_free(poll, new) && may_join(poll, old, new))
      join(poll, old, new);
  }
}

static void list_variables(Poll *poll, Side side) {
  const Entity *member = poll->body->sides[side];
  LIST_EACH (parameter, member->parameters)
    LIST_PUSH(poll->scratch, &poll->variables[side], *parameter);
  if (poll->body->sides[SIDE_OLD]->hash != poll->body->sides[SIDE_NEW]->hash ||
      is_of_extraction(poll->body))
    LIST_EACH (variable, member->body->variables)
      LIST_PUSH(poll->scratch, &poll->variables[side], *variable);
  poll->taken[side] = ARENA_ARRAY(poll->scratch, bool, poll->variables[side].count);
}

void variables_match(Matcher *matcher, BodyMatch *body) {
  Poll poll = {.matcher = matcher, .body = body, .scratch = arena_new()};
  bool of_extraction = is_of_extraction(body);
  for (Side side = 0; side < SIDE_COUNT; side++)
    list_variables(&poll, side);
  if (!of_extraction)
    join_parameters_by_name(&poll);
  if (!of_extraction && matcher_parameter_types(matcher, body->sides[SIDE_OLD]) ==
                            matcher_parameter_types(matcher, body->sides[SIDE_NEW]))
    join_parameters_by_place(&poll);
  join_by_votes(&poll);
  if (!of_extraction) {
    join_parameters_by_place(&poll);
    join_last_parameters(&poll);
  }
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (variable, poll.variables[side])
      if (is_free(&poll, *variable) && !(of_extraction && body->sides[side]->match))
        LIST_PUSH(matcher->arena, &body->unmatched_variables[side], *variable);
  arena_free(poll.scratch);
}
