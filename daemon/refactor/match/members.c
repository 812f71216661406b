#include "refactor/match/members.h"

#include "base/digest.h"
#include "base/text.h"
#include "refactor/match/nearest.h"

typedef struct Search {
  Matcher *matcher;
  MemberScore *score;
  EntityList members[SIDE_COUNT]; // What the candidates refer to.
  CandidateList candidates;
  Arena *scratch;
} Search;

static EntityList members_of(const Entity *class, EntityKind kind) {
  return kind == ENTITY_METHOD ? class->methods : class->fields;
}

static uint64_t name_key(const Entity *member) {
  return hash_text(member->kind, member->is_constructor ? "<init>" : member->name);
}

static uint64_t written_key(const Matcher *matcher, const Entity *member) {
  (void)matcher;
  uint64_t key = name_key(member);
  LIST_EACH (parameter, member->parameters)
    key = hash_text(key, (*parameter)->type);
  return key;
}

static uint64_t signature_key(const Matcher *matcher, const Entity *member) {
  return hash_number(name_key(member), matcher_parameter_types(matcher, member));
}

static uint64_t type_key(const Matcher *matcher, const Entity *member) {
  uint64_t key = hash_number(matcher_parameter_types(matcher, member), member->flags & ACC_STATIC);
  return hash_number(key, matcher_type(matcher, member));
}

// Gives `join` the lone members that have the same key, each with one, in their order.
static void join_by_key(Matcher *matcher, const EntityList members[SIDE_COUNT],
                        uint64_t (*key_of)(const Matcher *, const Entity *),
                        void (*join)(Matcher *, Entity *, Entity *)) {
  Arena *scratch = arena_new();
  Table waiting = {0};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    LIST_EACH (member, members[side]) {
      if ((*member)->match)
        continue;
      uint64_t key = key_of(matcher, *member);
      TableEntry *entry = table_enter(scratch, &waiting, (Bytes){(uint8_t *)&key, sizeof key});
      EntityList *old = entry->value = entry->value ? entry->value : ARENA_NEW(scratch, EntityList);
      if (side == SIDE_OLD) {
        LIST_PUSH(scratch, old, *member);
      } else if (old->count) {
        old->count--;
        join(matcher, *old->items++, *member);
      }
    }
  }
  arena_free(scratch);
}

static void pair(Matcher *matcher, Entity *old, Entity *new) {
  matcher_pair(matcher, old, new);
}

void members_match_by_signature(Matcher *matcher, const Pair *classes) {
  const Entity *old = classes->sides[SIDE_OLD], *new = classes->sides[SIDE_NEW];
  const EntityList fields[] = {old->fields, new->fields}, methods[] = {old->methods, new->methods};
  join_by_key(matcher, fields, written_key, pair);
  join_by_key(matcher, methods, written_key, pair);
  join_by_key(matcher, methods, signature_key, pair);
}

static void guess_moved(Matcher *matcher, Entity *old, Entity *new) {
  if (!old->is_constructor && !old->is_initializer)
    matcher_guess(matcher, old, new);
}

// Constants with different values are two, whatever their types.
static void guess_renamed(Matcher *matcher, Entity *old, Entity *new) {
  if (!new->is_constructor && !new->is_initializer &&
      (old->kind == ENTITY_METHOD || old->hash == new->hash))
    guess_moved(matcher, old, new);
}

// Keeps the first guess for each old member that found no match after all.
static void prune_guesses(Matcher *matcher) {
  PairList *guesses = &matcher->matching->guesses;
  Table seen = {0};
  size_t count = 0;
  LIST_EACH (guess, *guesses) {
    Entity **sides = (*guess)->sides;
    if (!sides[SIDE_OLD]->match && !sides[SIDE_NEW]->match &&
        table_number(matcher->arena, &seen, (Bytes){(const uint8_t *)sides, sizeof *sides}) ==
            count)
      guesses->items[count++] = *guess;
  }
  guesses->count = count;
}

void members_guess(Matcher *matcher) {
  for (EntityKind kind = ENTITY_METHOD; kind <= ENTITY_FIELD; kind++) {
    const EntityList lone[] = {matcher_lone_members(matcher, SIDE_OLD, kind),
                               matcher_lone_members(matcher, SIDE_NEW, kind)};
    join_by_key(matcher, lone, signature_key, guess_moved);
    LIST_EACH (classes, matcher->matching->pairs[ENTITY_CLASS]) {
      const EntityList members[] = {members_of((*classes)->sides[SIDE_OLD], kind),
                                    members_of((*classes)->sides[SIDE_NEW], kind)};
      join_by_key(matcher, members, type_key, guess_renamed);
    }
  }
  prune_guesses(matcher);
}

// The nearest member before or after it that stayed in its class, or NULL.
static const Entity *neighbour_of(const Entity *member, int step) {
  enum { DISTANCE_LIMIT = 50 };
  EntityList members = members_of(member->owner, member->kind);
  for (size_t i = member->position + (size_t)step, distance = 0;
       i < members.count && distance < DISTANCE_LIMIT; i += (size_t)step, distance++)
    if (members.items[i]->match && !members.items[i]->pair->is_moved)
      return members.items[i];
  return NULL;
}

bool members_in_same_place(const Entity *old, const Entity *new) {
  for (int step = -1; step <= 1; step += 2) {
    const Entity *a = neighbour_of(old, step), *b = neighbour_of(new, step);
    long from_old = a          ? (long)a->position
                    : step < 0 ? -1
                               : (long)members_of(old->owner, old->kind).count;
    long from_new = b          ? (long)b->position
                    : step < 0 ? -1
                               : (long)members_of(new->owner, new->kind).count;
    if ((a ? a->match : NULL) == b && from_old - old->position == from_new - new->position)
      return true;
  }
  return false;
}

bool members_are_linked(const Entity *old, const Entity *new) {
  const Entity *from = old->owner, *to = new->owner;
  return roster_mentions(from->match, to->name) || roster_mentions(to, from->name) ||
         roster_mentions(from, to->name) || roster_mentions(to->match, from->name);
}

static IdList bag_of(const Search *search, const Entity *member) {
  Arena *arena = search->scratch;
  const Body *body = body_of(member, search->matcher->arena);
  IdList bag = {0};
  LIST_EACH (word, body->words)
    if (word == body->words.items || *word != word[-1])
      LIST_PUSH(arena, &bag, *word);
  LIST_PUSH(arena, &bag, (uint32_t)name_key(member));
  LIST_PUSH(arena, &bag, (uint32_t)signature_key(search->matcher, member));
  LIST_PUSH(arena, &bag, (uint32_t)hash_number(name_key(member), member->hash));
  LIST_PUSH(arena, &bag, (uint32_t)type_key(search->matcher, member));
  LIST_PUSH(arena, &bag, (uint32_t)member->hash);
  TextList substitutes = matcher_substitutes(search->matcher, member);
  LIST_EACH (name, substitutes)
    if (member->side == SIDE_OLD)
      LIST_PUSH(arena, &bag, (uint32_t)hash_text(member->kind, *name));
  phrase_sort(&bag);
  return bag;
}

static void add_candidates(Search *search, const EntityList lone[SIDE_COUNT], bool across) {
  if (!lone[SIDE_OLD].count || !lone[SIDE_NEW].count)
    return;
  BagList bags[SIDE_COUNT] = {0};
  uint32_t first[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    first[side] = (uint32_t)search->members[side].count;
    LIST_EACH (member, lone[side]) {
      LIST_PUSH(search->scratch, &search->members[side], *member);
      LIST_PUSH(search->scratch, &bags[side], bag_of(search, *member));
    }
  }
  CandidateList candidates = nearest_find(bags, search->scratch);
  LIST_EACH (candidate, candidates) {
    Entity *old = lone[SIDE_OLD].items[candidate->sides[SIDE_OLD]];
    Entity *new = lone[SIDE_NEW].items[candidate->sides[SIDE_NEW]];
    if (across == (old->owner->match == new->owner))
      continue;
    candidate->score = search->score(search->matcher, old, new);
    for (Side side = 0; side < SIDE_COUNT; side++)
      candidate->sides[side] += first[side];
    if (candidate->score == SCORE_DOUBTFUL)
      matcher_guess(search->matcher, old, new);
    if (candidate->score > 0)
      LIST_PUSH(search->scratch, &search->candidates, *candidate);
  }
}

// Whether `taken`, which has a match, may have `other` too: copies were merged, or one was copied.
static bool may_share(const Matcher *matcher, const Entity *taken, const Entity *other) {
  const Entity *old = taken->side == SIDE_OLD ? taken : other;
  const Entity *new = taken->side == SIDE_OLD ? other : taken;
  if (!taken->pair->is_moved || old->owner->match == new->owner ||
      taken->match->owner == other->owner || !text_equal(taken->name, other->name))
    return false;
  return taken->side == SIDE_NEW || taken->kind == ENTITY_FIELD ||
         matcher_are_kin(matcher, old->owner, new->owner);
}

void members_match_lone(Matcher *matcher, EntityKind kind, MemberScore *score) {
  Search search = {.matcher = matcher, .score = score, .scratch = arena_new()};
  LIST_EACH (classes, matcher->matching->pairs[ENTITY_CLASS]) {
    EntityList lone[] = {matcher_lone(matcher, members_of((*classes)->sides[SIDE_OLD], kind)),
                         matcher_lone(matcher, members_of((*classes)->sides[SIDE_NEW], kind))};
    add_candidates(&search, lone, false);
  }
  EntityList lone[] = {matcher_lone_members(matcher, SIDE_OLD, kind),
                       matcher_lone_members(matcher, SIDE_NEW, kind)};
  add_candidates(&search, lone, true);
  nearest_rank(&search.candidates);
  for (int sharing = 0; sharing < 2; sharing++)
    LIST_EACH (candidate, search.candidates) {
      Entity *old = search.members[SIDE_OLD].items[candidate->sides[SIDE_OLD]];
      Entity *new = search.members[SIDE_NEW].items[candidate->sides[SIDE_NEW]];
      if (old->match && new->match)
        continue;
      if ((!old->match && !new->match) ||
          (sharing && may_share(matcher, old->match ? old : new, old->match ? new : old)))
        matcher_pair(matcher, old, new);
    }
  arena_free(search.scratch);
}
