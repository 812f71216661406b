#include "base/bitset.h"

#include <string.h>

bool bitset_add(Arena *arena, Bitset *set, uint32_t number) {
  if (bitset_has(set, number))
    return false;
  size_t index = number / 64;
  if (index >= set->word_count) {
    size_t count = index + index / 2 + 1;
    uint64_t *words = ARENA_ARRAY(arena, uint64_t, count);
    if (set->word_count)
      memcpy(words, set->words, set->word_count * sizeof(uint64_t));
    *set = (Bitset){words, count};
  }
  set->words[index] |= (uint64_t)1 << number % 64;
  return true;
}

bool bitset_has(const Bitset *set, uint32_t number) {
  return number / 64 < set->word_count && (set->words[number / 64] >> number % 64 & 1);
}

void bitset_clear(Bitset *set) {
  if (set->word_count)
    memset(set->words, 0, set->word_count * sizeof(uint64_t));
}

uint32_t bitset_next(const Bitset *set, uint32_t from) {
  uint64_t mask = ~(uint64_t)0 << from % 64;
  for (size_t index = from / 64; index < set->word_count; index++, mask = ~(uint64_t)0)
    if (set->words[index] & mask)
      return (uint32_t)(index * 64) + (uint32_t)__builtin_ctzll(set->words[index] & mask);
  return BITSET_END;
}

uint32_t bitset_next_beyond(const Bitset *set, const Bitset *others, uint32_t from) {
  uint64_t mask = ~(uint64_t)0 << from % 64;
  for (size_t index = from / 64; index < set->word_count; index++, mask = ~(uint64_t)0) {
    uint64_t known = index < others->word_count ? others->words[index] : 0;
    uint64_t word = set->words[index] & mask & ~known;
    if (word)
      return (uint32_t)(index * 64) + (uint32_t)__builtin_ctzll(word);
  }
  return BITSET_END;
}
