#include "graph/runs.h"

static void write_varint(Buffer *out, uint32_t value) {
  for (; value >= 0x80; value >>= 7)
    buffer_add(out, &(uint8_t){(uint8_t)(value | 0x80)}, 1);
  buffer_add(out, &(uint8_t){(uint8_t)value}, 1);
}

static inline bool read_varint(Bytes *rest, uint64_t *out) {
  *out = 0;
  for (unsigned shift = 0; shift < 35 && rest->size; shift += 7) {
    uint8_t next = *rest->data++;
    rest->size--;
    *out |= (uint64_t)(next & 0x7f) << shift;
    if (next < 0x80)
      return true;
  }
  return false;
}

Bytes runs_encode(const Bitset *set, Arena *arena) {
  Buffer out = {.arena = arena};
  uint32_t end = 0;
  for (uint32_t start = bitset_next(set, 0); start != BITSET_END; start = bitset_next(set, end)) {
    write_varint(&out, start - end);
    for (end = start; bitset_has(set, end);)
      end++;
    write_varint(&out, end - start);
  }
  return buffer_bytes(&out);
}

static inline bool next_run(RunCursor *cursor) {
  uint64_t gap, length;
  if (!read_varint(&cursor->rest, &gap) || !read_varint(&cursor->rest, &length))
    return false;
  cursor->next = cursor->end + gap;
  cursor->end = cursor->next + length;
  return length > 0;
}

bool runs_check(Bytes runs, size_t limit) {
  for (RunCursor cursor = {.rest = runs}; cursor.rest.size;)
    if (!next_run(&cursor) || cursor.end > limit)
      return false;
  return true;
}

bool runs_next(RunCursor *cursor, uint32_t *out) {
  if (cursor->next == cursor->end && !next_run(cursor))
    return false;
  *out = (uint32_t)cursor->next++;
  return true;
}

bool runs_next_in(RunCursor *cursor, const Bitset *set, uint32_t *out) {
  RunCursor at = *cursor;
  bool found = false;
  while (!found && (at.next < at.end || next_run(&at)) && at.next / 64 < set->word_count) {
    uint64_t word = set->words[at.next / 64] >> at.next % 64;
    uint64_t next = at.next + (word ? (uint64_t)__builtin_ctzll(word) : 64 - at.next % 64);
    found = word && next < at.end;
    *out = (uint32_t)next;
    at.next = next < at.end ? next + found : at.end;
  }
  *cursor = at;
  return found;
}
