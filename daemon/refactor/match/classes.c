// classes.c: pairs classes by their full names, and those that are left by what is in them.
#include <math.h>

#include "base/digest.h"
#include "base/text.h"
#include "refactor/match/matcher.h"
#include "refactor/match/nearest.h"

// What a class is compared by. To both lists its own name is like any other class's own name.
typedef struct Profile {
  Entity *class;
  IdList members; // One word for the name of each.
  IdList exact;   // One for the name, type and code of each.
  IdList words;   // All that it says.
} Profile;

// The classes in it that keep their names follow it.
static void pair_classes(Matcher *matcher, Entity *old, Entity *new) {
  matcher_pair(matcher, old, new);
  Table named = {0};
  LIST_EACH (inner, new->classes)
    table_put(matcher->arena, &named, (*inner)->name, *inner);
  LIST_EACH (inner, old->classes) {
    Entity *twin = table_get(&named, (*inner)->name);
    if (twin && !twin->match && !(*inner)->match)
      pair_classes(matcher, *inner, twin);
  }
}

static const char *key_of(const Entity *class, bool with_path, Arena *arena) {
  return text_format(arena, "%s %s", class->full_name, with_path ? class->file->path : "");
}

static void pair_namesakes(Matcher *matcher, bool with_path) {
  Table named = {0};
  LIST_EACH (class, matcher->matching->classes[SIDE_NEW])
    if (!(*class)->match)
      table_put(matcher->arena, &named, key_of(*class, with_path, matcher->arena), *class);
  LIST_EACH (class, matcher->matching->classes[SIDE_OLD]) {
    Entity *twin =
        (*class)->match ? NULL : table_get(&named, key_of(*class, with_path, matcher->arena));
    if (twin && !twin->match)
      pair_classes(matcher, *class, twin);
  }
}

void classes_match_by_name(Matcher *matcher) {
  pair_namesakes(matcher, true); // Two modules may each have a class of one name.
  pair_namesakes(matcher, false);
}

static void add_members(Profile *profile, EntityList members, Arena *arena) {
  LIST_EACH (member, members) {
    uint64_t name =
        hash_text((*member)->kind, (*member)->is_constructor ? "<init>" : (*member)->name);
    LIST_PUSH(arena, &profile->members, (uint32_t)name);
    LIST_PUSH(arena, &profile->exact,
              (uint32_t)hash_number(hash_text(name, (*member)->type), (*member)->hash));
  }
}

static Profile profile_of(Entity *class, Arena *arena) {
  Profile profile = {.class = class};
  add_members(&profile, class->methods, arena);
  add_members(&profile, class->fields, arena);
  add_members(&profile, class->classes, arena);
  Bytes name = bytes_of_text(class->name);
  for (const Node *node = class->node; node != node_end(class->node); node++) {
    bool is_keyword = !node->descendants && node_says(node, node->kind);
    if (!node->descendants && !is_keyword && !bytes_equal(node_bytes(node), name))
      LIST_PUSH(arena, &profile.words, phrase_word(node_bytes(node), WORD_FIXED));
  }
  phrase_sort(&profile.members);
  phrase_sort(&profile.exact);
  phrase_sort(&profile.words);
  return profile;
}

static IdList bag_of(const Matcher *matcher, const Profile *profile, Arena *arena) {
  IdList bag = {0};
  LIST_EACH (word, profile->words)
    if (word == profile->words.items || *word != word[-1])
      LIST_PUSH(arena, &bag, *word);
  // A few words, as the name counts for more than any other.
  for (uint64_t i = 0; i < 4; i++)
    LIST_PUSH(arena, &bag, (uint32_t)hash_text(i, profile->class->name));
  TextList substitutes = matcher_substitutes(matcher, profile->class);
  LIST_EACH (name, substitutes)
    LIST_PUSH(arena, &bag, (uint32_t)hash_text(0, *name));
  phrase_sort(&bag);
  return bag;
}

static bool are_neighbours(const Entity *old, const Entity *new) {
  if (old->owner || new->owner)
    return old->owner && new->owner && old->owner->match == new->owner;
  return text_equal(old->file->skim.package, new->file->skim.package);
}

static double score_of(const Matcher *matcher, const Profile *a, const Profile *b) {
  const Entity *old = a->class, *new = b->class;
  double members = phrase_likeness(a->members, b->members);
  double words = phrase_likeness(a->words, b->words);
  double names = phrase_likeness_of_names(old->name, new->name);
  bool same_name = text_equal(old->name, new->name);
  bool same_kind = node_is(old->node, new->node->kind);
  bool near = are_neighbours(old, new), voted = matcher_votes(matcher, old, new);
  size_t size = a->words.count < b->words.count ? a->words.count : b->words.count;
  double content = (members + words) / 2;
  if (size >= 30)
    content = fmax(content, words - 0.1);
  double needed = same_name ? 0.25 : 0.7 - 0.15 * names - 0.1 * near - 0.2 * voted;
  if (!same_name)
    needed += 0.2 * !same_kind + (size < 12 ? 0.25 : size < 30 ? 0.1 : 0);
  if (phrase_shared(a->exact, b->exact) >= 3 && phrase_likeness(a->exact, b->exact) >= 0.6)
    needed -= 0.15;
  if (content < needed)
    return 0;

  return content + 0.5 * same_name + 0.3 * names + 0.1 * near + 0.2 * voted +
         0.05 * phrase_likeness_of_names(old->file->path, new->file->path);
}

static bool waits_for_owner(const Entity *class) {
  return class->owner && !class->owner->match;
}

void classes_match_by_content(Matcher *matcher) {
  EntityList lone[] = {matcher_lone(matcher, matcher->matching->classes[SIDE_OLD]),
                       matcher_lone(matcher, matcher->matching->classes[SIDE_NEW])};
  if (!lone[SIDE_OLD].count || !lone[SIDE_NEW].count)
    return;
  Arena *scratch = arena_new();
  Profile *profiles[SIDE_COUNT];
  BagList bags[SIDE_COUNT] = {0};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    profiles[side] = ARENA_ARRAY(scratch, Profile, lone[side].count);
    for (size_t i = 0; i < lone[side].count; i++) {
      profiles[side][i] = profile_of(lone[side].items[i], scratch);
      LIST_PUSH(scratch, &bags[side], bag_of(matcher, &profiles[side][i], scratch));
    }
  }
  CandidateList candidates = nearest_find(bags, scratch);
  // Classes in lone classes wait for the second round, as they may yet follow those.
  for (int round = 0; round < 2; round++) {
    CandidateList ranked = {0};
    LIST_EACH (candidate, candidates) {
      const Profile *old = &profiles[SIDE_OLD][candidate->sides[SIDE_OLD]];
      const Profile *new = &profiles[SIDE_NEW][candidate->sides[SIDE_NEW]];
      if (old->class->match || new->class->match ||
          (!round && waits_for_owner(old->class) && waits_for_owner(new->class)))
        continue;
      candidate->score = score_of(matcher, old, new);
      LIST_PUSH(scratch, &ranked, *candidate);
    }
    nearest_rank(&ranked);
    LIST_EACH (candidate, ranked) {
      Entity *old = lone[SIDE_OLD].items[candidate->sides[SIDE_OLD]];
      Entity *new = lone[SIDE_NEW].items[candidate->sides[SIDE_NEW]];
      if (!old->match && !new->match)
        pair_classes(matcher, old, new);
    }
  }
  arena_free(scratch);
}
