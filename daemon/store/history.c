#include "store/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"

// A failure, its retry, or a record that came after one and did not run the test to an end.
static bool is_unsettled(const Winnow__Record *record) {
  return record->outcome == WINNOW__OUTCOME__OUTCOME_FAILED || record->is_retry ||
         (record->n_follows && record->outcome != WINNOW__OUTCOME__OUTCOME_PASSED &&
          record->outcome != WINNOW__OUTCOME__OUTCOME_ABORTED);
}

static uint64_t tag_of(const Winnow__Record *record) {
  return hash_bytes((uint64_t)record->sequence, bytes_of_field(record->recording));
}

// Only a later record counts, so that there is no circle.
static bool is_followed(History history, const Winnow__Record *record) {
  uint64_t tag = tag_of(record);
  LIST_EACH (entry, history)
    for (size_t i = 0; i < entry->record->n_follows; i++)
      if (entry->record->follows[i] == tag && entry->record->sequence > record->sequence)
        return true;
  return false;
}

void history_place(History history, Winnow__Record *record, Arena *arena) {
  record->sequence = record->time_micros > 0 ? record->time_micros : 1;
  record->n_follows = 0;
  record->follows = NULL;
  record->is_retry = false;
  LIST_EACH (entry, history) {
    const Winnow__Record *earlier = entry->record;
    if (earlier->sequence >= record->sequence)
      record->sequence = earlier->sequence + 1;
    if (earlier->outcome == WINNOW__OUTCOME__OUTCOME_FAILED && record->run.len &&
        bytes_equal(bytes_of_field(earlier->run), bytes_of_field(record->run)))
      record->is_retry = true;
    if (is_unsettled(earlier) && !is_followed(history, earlier))
      MESSAGE_PUSH(arena, record, follows, tag_of(earlier));
  }
}

static int compare_records(const Winnow__Record *a, const Winnow__Record *b) {
  if (a->sequence != b->sequence)
    return a->sequence < b->sequence ? -1 : 1;
  if (a->recording.len != b->recording.len)
    return a->recording.len < b->recording.len ? -1 : 1;
  return a->recording.len ? memcmp(a->recording.data, b->recording.data, a->recording.len) : 0;
}

static int compare_entries(const void *a, const void *b) {
  return compare_records(((const Entry *)a)->record, ((const Entry *)b)->record);
}

bool history_has(History history, const Winnow__Record *record) {
  LIST_EACH (entry, history)
    if (compare_records(entry->record, record) == 0)
      return true;
  return false;
}

History history_trim(History *history, size_t count) {
  if (history->count <= count)
    return (History){0};
  qsort(history->items, history->count, sizeof(Entry), compare_entries);
  History excess = {history->items, history->count - count, history->count - count};
  *history = (History){history->items + excess.count, count, count};
  return excess;
}

// Clocks differ, so a failure counts as later than whatever is not known to have followed it.
static size_t find_latest(History sorted) {
  for (size_t i = sorted.count; i-- > 0;)
    if (is_unsettled(sorted.items[i].record) && !is_followed(sorted, sorted.items[i].record))
      return i;
  return sorted.count - 1;
}

History history_order(History history, Arena *arena) {
  if (!history.count)
    return history;
  Entry *entries = arena_copy(arena, history.items, history.count * sizeof(Entry));
  qsort(entries, history.count, sizeof(Entry), compare_entries);
  for (size_t count = history.count; count > 1; count--) {
    size_t latest = find_latest((History){entries, count, count});
    Entry entry = entries[latest];
    memmove(&entries[latest], &entries[latest + 1], (count - 1 - latest) * sizeof(Entry));
    entries[count - 1] = entry;
  }
  return (History){entries, history.count, history.count};
}
