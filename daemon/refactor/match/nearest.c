#include "refactor/match/nearest.h"

#include <stdlib.h>

enum {
  ALL_PAIRS_LIMIT = 900,
  NEIGHBOUR_COUNT = 8,
  // Of the things that have a common word, only this many are looked at: those at about the same
  // place in their list.
  POSTING_LIMIT = 48,
};

typedef struct Search {
  LIST(uint64_t) postings; // A word above the place of a thing that has it; sorted.
  double *scores;          // By place.
  IdList touched;          // The places with a score.
  Arena *arena;
} Search;

static int compare_postings(const void *a, const void *b) {
  uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
  return (x > y) - (x < y);
}

static bool is_repeat(const IdList *bag, const uint32_t *word) {
  return word != bag->items && *word == word[-1];
}

static Search search_start(BagList bags, Arena *arena) {
  Search search = {.scores = ARENA_ARRAY(arena, double, bags.count), .arena = arena};
  LIST_EACH (bag, bags)
    LIST_EACH (word, *bag)
      if (!is_repeat(bag, word))
        LIST_PUSH(arena, &search.postings, (uint64_t)*word << 32 | (uint64_t)(bag - bags.items));
  if (search.postings.count)
    qsort(search.postings.items, search.postings.count, sizeof(uint64_t), compare_postings);
  return search;
}

static size_t first_from(const Search *search, uint32_t word, uint32_t place) {
  size_t low = 0, high = search->postings.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (search->postings.items[middle] < ((uint64_t)word << 32 | place))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void score_word(Search *search, uint32_t word, uint32_t near) {
  size_t start = first_from(search, word, 0), end = first_from(search, word, UINT32_MAX);
  double weight = 1.0 / (double)(end - start + 1);
  if (end - start > POSTING_LIMIT) {
    size_t middle = first_from(search, word, near);
    start = middle > start + POSTING_LIMIT / 2 ? middle - POSTING_LIMIT / 2 : start;
    end = start + POSTING_LIMIT < end ? start + POSTING_LIMIT : end;
  }
  for (size_t i = start; i < end; i++) {
    uint32_t place = (uint32_t)search->postings.items[i];
    if (search->scores[place] == 0)
      LIST_PUSH(search->arena, &search->touched, place);
    search->scores[place] += weight;
  }
}

static uint32_t take_best(Search *search, uint32_t near) {
  uint32_t *best = search->touched.items;
  LIST_EACH (place, search->touched) {
    double lead = search->scores[*place] - search->scores[*best];
    if (lead > 0 || (lead == 0 && labs((long)*place - near) < labs((long)*best - near)))
      best = place;
  }
  uint32_t taken = *best;
  *best = search->touched.items[--search->touched.count];
  search->scores[taken] = 0;
  return taken;
}

static void add_neighbours(const BagList bags[SIDE_COUNT], Side from, CandidateList *out,
                           Arena *arena) {
  Arena *scratch = arena_new();
  Side to = side_opposite(from);
  Search search = search_start(bags[to], scratch);
  for (size_t i = 0; i < bags[from].count; i++) {
    const IdList *bag = &bags[from].items[i];
    uint32_t near = (uint32_t)(i * bags[to].count / bags[from].count);
    LIST_EACH (word, *bag)
      if (!is_repeat(bag, word))
        score_word(&search, *word, near);
    for (int taken = 0; taken < NEIGHBOUR_COUNT && search.touched.count; taken++) {
      Candidate candidate = {.score = 1};
      candidate.sides[from] = (uint32_t)i;
      candidate.sides[to] = take_best(&search, near);
      LIST_PUSH(arena, out, candidate);
    }
    while (search.touched.count)
      search.scores[search.touched.items[--search.touched.count]] = 0;
  }
  arena_free(scratch);
}

static int compare_candidates(const void *first, const void *second) {
  const Candidate *a = first, *b = second;
  if (a->score != b->score)
    return a->score < b->score ? 1 : -1;
  Side side = a->sides[SIDE_OLD] == b->sides[SIDE_OLD] ? SIDE_NEW : SIDE_OLD;
  return (a->sides[side] > b->sides[side]) - (a->sides[side] < b->sides[side]);
}

void nearest_rank(CandidateList *candidates) {
  size_t count = 0;
  LIST_EACH (candidate, *candidates)
    if (candidate->score > 0)
      candidates->items[count++] = *candidate;
  candidates->count = count;
  if (count)
    qsort(candidates->items, count, sizeof(Candidate), compare_candidates);
}

CandidateList nearest_find(const BagList bags[SIDE_COUNT], Arena *arena) {
  CandidateList all = {0}, distinct = {0};
  if (bags[SIDE_OLD].count * bags[SIDE_NEW].count <= ALL_PAIRS_LIMIT) {
    for (uint32_t old = 0; old < bags[SIDE_OLD].count; old++)
      for (uint32_t new = 0; new < bags[SIDE_NEW].count; new ++)
        LIST_PUSH(arena, &all, (Candidate){.sides = {old, new}});
    return all;
  }
  for (Side side = 0; side < SIDE_COUNT; side++)
    add_neighbours(bags, side, &all, arena);
  nearest_rank(&all);
  LIST_EACH (candidate, all)
    if (candidate == all.items || compare_candidates(candidate - 1, candidate))
      LIST_PUSH(arena, &distinct, *candidate);
  return distinct;
}
