#include "store/traces.h"

#include "base/clock.h"

static const char HAD[] = "had ", DROPPED[] = "dropped ", FLOOR[] = "floor ";

// Forgetting the first costs a download; forgetting the others could cost a skipped test.
static const int64_t HAD_MICROS = 90 * MICROS_PER_DAY, WARNING_MICROS = 366 * MICROS_PER_DAY;

static Bytes key_of(Arena *arena, const char *kind, Bytes subject) {
  return key_join(arena, bytes_of_text(kind), subject);
}

// The values of this table are times of lapse, so a number goes at the end of its key.
static int64_t get_number(Txn *txn, Bytes prefix, Arena *arena) {
  KeyList keys = txn_keys(txn, SHELF_REMOVED, prefix, arena);
  int64_t number = INT64_MIN;
  LIST_EACH (key, keys)
    if (key->size == prefix.size + KEY_NUMBER_SIZE)
      number = key_number(key->data + prefix.size);
  return number;
}

static void raise_number(Txn *txn, Bytes prefix, int64_t number, int64_t lasting, Arena *arena) {
  int64_t old = get_number(txn, prefix, arena);
  if (old >= number)
    return;
  txn_delete(txn, SHELF_REMOVED, key_join(arena, prefix, key_of_number(arena, old)));
  txn_put_number(txn, SHELF_REMOVED, key_join(arena, prefix, key_of_number(arena, number)),
                 clock_micros() + lasting);
}

void traces_note_had(Txn *txn, Bytes id, size_t chunks) {
  raise_number(txn, key_of(txn->arena, HAD, id), (int64_t)chunks, HAD_MICROS, txn->arena);
}

size_t traces_had(Txn *txn, Bytes id) {
  int64_t chunks = get_number(txn, key_of(txn->arena, HAD, id), txn->arena);
  return chunks > 0 ? (size_t)chunks : 0;
}

void traces_note_dropped(Txn *txn, Bytes id) {
  if (!traces_is_dropped(txn, id))
    txn_put_number(txn, SHELF_REMOVED, key_of(txn->arena, DROPPED, id),
                   clock_micros() + WARNING_MICROS);
}

bool traces_is_dropped(Txn *txn, Bytes id) {
  return txn_has(txn, SHELF_REMOVED, key_of(txn->arena, DROPPED, id));
}

KeyList traces_dropped(Txn *txn, Arena *arena) {
  Bytes prefix = bytes_of_text(DROPPED);
  KeyList ids = txn_keys(txn, SHELF_REMOVED, prefix, arena);
  LIST_EACH (id, ids)
    *id = (Bytes){id->data + prefix.size, id->size - prefix.size};
  return ids;
}

void traces_raise_floor(Txn *txn, Bytes test, int64_t time_micros, Arena *arena) {
  raise_number(txn, key_of(arena, FLOOR, test), time_micros, WARNING_MICROS, arena);
}

int64_t traces_floor(Txn *txn, Bytes test, Arena *arena) {
  return get_number(txn, key_of(arena, FLOOR, test), arena);
}
