#include "refactor/match/statements.h"

#include <math.h>

#include "refactor/match/nearest.h"

enum { NONE = -1, NESTED_SAMPLE_LIMIT = 100 };

static const double SURE_LIKENESS = 0.52; // Enough wherever the two are.
static const double LOCAL_LIKENESS = 0.3; // Enough between the same neighbours.

typedef struct Slot {
  const Reading *reading;
  int match;         // A place on the other side, or NONE.
  int before, after; // The nearest places that have a match; past the ends if none has.
  double likeness;
} Slot;

typedef struct Aligner {
  Slot *slots[SIDE_COUNT];
  int counts[SIDE_COUNT];
  Arena *arena;
} Aligner;

static const Statement *statement_at(const Aligner *aligner, Side side, int place) {
  return aligner->slots[side][place].reading->statement;
}

static bool are_free(const Aligner *aligner, int old, int new) {
  return old >= 0 && new >= 0 && old < aligner->counts[SIDE_OLD] &&
         new < aligner->counts[SIDE_NEW] && aligner->slots[SIDE_OLD][old].match == NONE &&
         aligner->slots[SIDE_NEW][new].match == NONE;
}

static void join(Aligner *aligner, int old, int new, double likeness) {
  aligner->slots[SIDE_OLD][old].match = new;
  aligner->slots[SIDE_OLD][old].likeness = likeness;
  aligner->slots[SIDE_NEW][new].match = old;
}

static void join_unique(Aligner *aligner) {
  typedef struct {
    int counts[SIDE_COUNT], places[SIDE_COUNT];
  } Tally;
  Table tallies = {0};
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (int i = 0; i < aligner->counts[side]; i++) {
      const uint64_t *hash = &statement_at(aligner, side, i)->hash;
      TableEntry *entry =
          table_enter(aligner->arena, &tallies, (Bytes){(const uint8_t *)hash, sizeof *hash});
      Tally *tally = entry->value = entry->value ? entry->value : ARENA_NEW(aligner->arena, Tally);
      tally->counts[side]++;
      tally->places[side] = i;
    }
  TABLE_EACH (entry, tallies) {
    const Tally *tally = entry->value;
    if (tally->counts[SIDE_OLD] == 1 && tally->counts[SIDE_NEW] == 1)
      join(aligner, tally->places[SIDE_OLD], tally->places[SIDE_NEW], 1);
  }
}

static void join_run(Aligner *aligner, int old, int new, int step) {
  for (; are_free(aligner, old, new) &&
         statement_at(aligner, SIDE_OLD, old)->hash == statement_at(aligner, SIDE_NEW, new)->hash;
       old += step, new += step)
    join(aligner, old, new, 1);
}

// Statements that come more than once are told apart by a neighbour that has its match.
static void join_neighbours(Aligner *aligner) {
  const Slot *slots = aligner->slots[SIDE_OLD];
  for (int old = 0; old < aligner->counts[SIDE_OLD]; old++)
    if (slots[old].match != NONE) {
      join_run(aligner, old + 1, slots[old].match + 1, 1);
      join_run(aligner, old - 1, slots[old].match - 1, -1);
    }
  join_run(aligner, 0, 0, 1);
  join_run(aligner, aligner->counts[SIDE_OLD] - 1, aligner->counts[SIDE_NEW] - 1, -1);
}

static void find_anchors(Slot *slots, int count) {
  for (int i = 0, last = NONE; i < count; i++) {
    slots[i].before = last;
    last = slots[i].match == NONE ? last : i;
  }
  for (int i = count - 1, last = count; i >= 0; i--) {
    slots[i].after = last;
    last = slots[i].match == NONE ? last : i;
  }
}

// On how many of their two sides the statements have the same matched neighbour.
static int shared_anchors(const Aligner *aligner, const Slot *old, const Slot *new) {
  const Slot *slots = aligner->slots[SIDE_OLD];
  int before = old->before == NONE ? NONE : slots[old->before].match;
  int after =
      old->after == aligner->counts[SIDE_OLD] ? aligner->counts[SIDE_NEW] : slots[old->after].match;
  return (before == new->before) + (after == new->after);
}

static bool contains(const Statement *outer, const Statement *inner) {
  return inner->index > outer->index && inner->index <= outer->index + outer->descendants;
}

// How much of what is nested in the two is matched between them, from 0 to 1.
static double shared_content(const Aligner *aligner, int old, int new) {
  const Statement *a = statement_at(aligner, SIDE_OLD, old);
  const Statement *b = statement_at(aligner, SIDE_NEW, new);
  int shared = 0;
  for (int i = old + 1; i < aligner->counts[SIDE_OLD] && i <= old + NESTED_SAMPLE_LIMIT &&
                        contains(a, statement_at(aligner, SIDE_OLD, i));
       i++) {
    int match = aligner->slots[SIDE_OLD][i].match;
    shared += match != NONE && contains(b, statement_at(aligner, SIDE_NEW, match));
  }
  return shared ? shared / fmin(NESTED_SAMPLE_LIMIT, fmax(a->descendants, b->descendants)) : 0;
}

// Such a declaration is more likely drawn out of `whole` than made from it.
static bool declares_part_of(const Statement *declaration, const Statement *whole) {
  return node_is(declaration->node, "local_variable_declaration") && declaration->value &&
         declaration->phrase.value_hash != whole->phrase.value_hash &&
         phrase_count(&whole->phrase, &declaration->phrase);
}

static double score_of(const Aligner *aligner, int old, int new) {
  const Slot *a = &aligner->slots[SIDE_OLD][old], *b = &aligner->slots[SIDE_NEW][new];
  const Statement *x = a->reading->statement, *y = b->reading->statement;
  double likeness = likeness_of(a->reading, b->reading);
  if (likeness == 0)
    return 0;
  int anchors = shared_anchors(aligner, a, b);
  bool same_kind = node_is(x->node, y->node->kind);
  double content = shared_content(aligner, old, new);
  if (likeness + content / 2 < (anchors == 2 && same_kind ? LOCAL_LIKENESS : SURE_LIKENESS))
    return 0;
  bool same_parent =
      x->parent && y->parent ? x->parent->hash == y->parent->hash : x->parent == y->parent;
  double offset = fabs((double)(old - a->before) - (new - b->before));
  bool is_part = !same_kind && (declares_part_of(x, y) || declares_part_of(y, x));
  return likeness + content / 2 + 0.05 * anchors + 0.03 * same_parent + 0.03 * same_kind +
         0.02 / (1 + offset) - 0.1 * is_part;
}

// Takes the pairs of the one kind, simple or compound, that are at least so alike.
static void join_alike(Aligner *aligner, bool compound, double least) {
  BagList bags[SIDE_COUNT] = {0};
  LIST(int) places[SIDE_COUNT] = {0};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    find_anchors(aligner->slots[side], aligner->counts[side]);
    for (int i = 0; i < aligner->counts[side]; i++) {
      const Slot *slot = &aligner->slots[side][i];
      if (slot->match != NONE || slot->reading->statement->is_compound != compound)
        continue;
      LIST_PUSH(aligner->arena, &bags[side], slot->reading->phrase.words);
      LIST_PUSH(aligner->arena, &places[side], i);
    }
  }
  if (!places[SIDE_OLD].items || !places[SIDE_NEW].items)
    return;
  CandidateList candidates = nearest_find(bags, aligner->arena);
  LIST_EACH (candidate, candidates) {
    for (Side side = 0; side < SIDE_COUNT; side++)
      candidate->sides[side] = (uint32_t)places[side].items[candidate->sides[side]];
    candidate->score =
        score_of(aligner, (int)candidate->sides[SIDE_OLD], (int)candidate->sides[SIDE_NEW]);
  }
  nearest_rank(&candidates);
  LIST_EACH (candidate, candidates) {
    int old = (int)candidate->sides[SIDE_OLD], new = (int)candidate->sides[SIDE_NEW];
    if (candidate->score >= least && are_free(aligner, old, new))
      join(aligner, old, new,
           likeness_of(aligner->slots[SIDE_OLD][old].reading,
                       aligner->slots[SIDE_NEW][new].reading));
  }
}

static Alignment collect(const Aligner *aligner, Arena *arena) {
  Alignment alignment = {0};
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (int i = 0; i < aligner->counts[side]; i++) {
      const Slot *slot = &aligner->slots[side][i];
      if (slot->match == NONE)
        LIST_PUSH(arena, &alignment.unmatched[side], slot->reading->statement);
      else if (side == SIDE_OLD)
        LIST_PUSH(arena, &alignment.pairs,
                  (StatementPair){
                      {slot->reading->statement, statement_at(aligner, SIDE_NEW, slot->match)},
                      .likeness = slot->likeness});
    }
  return alignment;
}

Alignment statements_align(const ReadingList readings[SIDE_COUNT], Arena *arena) {
  Aligner aligner = {.arena = arena_new()};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    aligner.counts[side] = (int)readings[side].count;
    aligner.slots[side] = ARENA_ARRAY(aligner.arena, Slot, readings[side].count);
    for (size_t i = 0; i < readings[side].count; i++)
      aligner.slots[side][i] = (Slot){.reading = &readings[side].items[i], .match = NONE};
  }
  join_unique(&aligner);
  join_neighbours(&aligner);
  join_alike(&aligner, false, 0.8);
  join_alike(&aligner, true, 0);
  join_alike(&aligner, false, 0);
  Alignment alignment = collect(&aligner, arena);
  arena_free(aligner.arena);
  return alignment;
}

ReadingList statements_read(const Entity *member, const Entity *other, Substitution *substitution,
                            Arena *arena) {
  const Body *body = member->body;
  ReadingList readings = {0};
  size_t next = 0;
  LIST_EACH (statement, body->statements) {
    Reading reading = {*statement, phrase_substitute(&(*statement)->phrase, substitution, arena)};
    LIST_PUSH(arena, &readings, reading);
    for (; next < body->variables.count && body->variables.items[next]->statement == *statement;
         next++) {
      const Entity *variable = body->variables.items[next];
      if (!variable->code || table_has(&other->body->named, variable->name))
        continue;
      Phrase value = phrase_of(variable->code, arena);
      phrase_define(substitution, variable->name, phrase_substitute(&value, substitution, arena),
                    arena);
    }
  }
  return readings;
}

Alignment statements_compare(const Entity *old, const Entity *new, const Table *renamed,
                             Arena *arena) {
  Arena *scratch = arena_new();
  Substitution substitutions[SIDE_COUNT] = {[SIDE_OLD].renamed = renamed};
  ReadingList readings[] = {statements_read(old, new, &substitutions[SIDE_OLD], scratch),
                            statements_read(new, old, &substitutions[SIDE_NEW], scratch)};
  Alignment alignment = statements_align(readings, arena);
  arena_free(scratch);
  return alignment;
}

double statements_cover(const Alignment *alignment, Side side) {
  double matched = 0, all = 0;
  LIST_EACH (pair, alignment->pairs) {
    matched += pair->likeness * likeness_weight(pair->sides[side]);
    all += likeness_weight(pair->sides[side]);
  }
  LIST_EACH (statement, alignment->unmatched[side])
    all += likeness_weight(*statement);
  return all > 0 ? matched / all : 0;
}
