#include "store/txn.h"

#include <endian.h>
#include <errno.h>
#include <string.h>

#include "base/message.h"
#include "store/environment.h"

enum { CHECKSUM_SIZE = 8 };

static size_t map_size(Store *store) {
  MDB_envinfo info = {0};
  mdb_env_info(store->env, &info);
  return info.me_mapsize;
}

// Trades the shared lock for the exclusive one, and back.
static void grow_map(Store *store) {
  size_t full = map_size(store);
  pthread_rwlock_unlock(&store->map_lock);
  pthread_rwlock_wrlock(&store->map_lock);
  if (!store->map_status && map_size(store) == full)
    store->map_status = mdb_env_set_mapsize(store->env, 2 * full);
  pthread_rwlock_unlock(&store->map_lock);
  pthread_rwlock_rdlock(&store->map_lock);
}

static void start(Txn *txn) {
  Store *store = txn->store;
  while (!store->map_status) {
    txn->status = mdb_txn_begin(store->env, NULL, txn->flags, &txn->handle);
    txn->is_in_journal = txn_ok(txn) && !(txn->flags & MDB_RDONLY);
    if (txn->is_in_journal)
      journal_begin(store, mdb_txn_id(txn->handle));
    if (txn->status != MDB_MAP_RESIZED) // By another process.
      return;
    grow_map(store);
  }
  txn->status = store->map_status;
}

static Txn begin(Store *store, unsigned flags) {
  Txn txn = {.store = store, .arena = arena_new(), .flags = flags};
  if (!(flags & MDB_RDONLY))
    pthread_mutex_lock(&store->write_lock);
  pthread_rwlock_rdlock(&store->map_lock);
  start(&txn);
  return txn;
}

Txn txn_read(Store *store) {
  return begin(store, MDB_RDONLY);
}

Txn txn_write(Store *store) {
  return begin(store, 0);
}

static void finish(Txn *txn) {
  if (txn->handle && txn_ok(txn))
    txn->status = mdb_txn_commit(txn->handle);
  else if (txn->handle)
    mdb_txn_abort(txn->handle);
  if (txn->is_in_journal)
    journal_end(txn->store->journal, txn_ok(txn) && txn->has_written);
  txn->handle = NULL;
  txn->is_in_journal = txn->has_written = false;
}

bool txn_must_repeat(Txn *txn) {
  finish(txn);
  if (txn->status != MDB_MAP_FULL)
    return false;
  grow_map(txn->store);
  start(txn);
  return txn_ok(txn);
}

static bool report_damage(Store *store, const char *cause, Error *err) {
  store->is_damaged = true;
  return error_set(err, ERROR_STORE, "the store '%s' is damaged (%s)", store->folder, cause);
}

bool txn_conclude(Txn *txn, const char *action, Error *err) {
  finish(txn);
  arena_free(txn->arena);
  if (txn_ok(txn))
    return true;
  if (txn->failure.kind) {
    *err = txn->failure;
    return false;
  }
  if (environment_means_damage(txn->status))
    return report_damage(txn->store, mdb_strerror(txn->status), err);
  return error_set(err, ERROR_STORE, "cannot %s the store '%s': %s", action, txn->store->folder,
                   mdb_strerror(txn->status));
}

bool txn_end(Txn *txn, Error *err) {
  bool writes = !(txn->flags & MDB_RDONLY);
  bool ok = txn_conclude(txn, writes ? "write to" : "read", err);
  pthread_rwlock_unlock(&txn->store->map_lock);
  if (writes)
    pthread_mutex_unlock(&txn->store->write_lock);
  return ok;
}

bool txn_ok(const Txn *txn) {
  return txn->status == MDB_SUCCESS;
}

bool txn_check(Txn *txn, int status) {
  if (txn_ok(txn))
    txn->status = status;
  return txn_ok(txn);
}

void txn_fail(Txn *txn, const Error *failure) {
  if (txn_ok(txn))
    txn->failure = *failure;
  txn_check(txn, ECANCELED);
}

void txn_damaged(Txn *txn) {
  Error failure;
  if (!txn_ok(txn)) // What looks amiss may only be what the failure has hidden.
    return;
  report_damage(txn->store, "an entry is not as it was written", &failure);
  txn_fail(txn, &failure);
}

static MDB_val to_lmdb(Bytes bytes) {
  return (MDB_val){bytes.size, (void *)bytes.data};
}

static bool found(Txn *txn, int status) {
  return status != MDB_NOTFOUND && txn_check(txn, status);
}

static bool look_up(Txn *txn, Shelf shelf, Bytes key, MDB_val *out) {
  MDB_val name = to_lmdb(key);
  return txn_ok(txn) && key.size &&
         found(txn, mdb_get(txn->handle, txn->store->shelves[shelf], &name, out));
}

static uint64_t checksum(Bytes key, Bytes value) {
  return htobe64(hash_bytes(hash_bytes(0, key), value));
}

Bytes txn_unseal(Txn *txn, Bytes key, MDB_val stored) {
  if (stored.mv_size >= CHECKSUM_SIZE) {
    Bytes value = {stored.mv_data, stored.mv_size - CHECKSUM_SIZE};
    uint64_t expected = checksum(key, value);
    if (memcmp(value.data + value.size, &expected, CHECKSUM_SIZE) == 0)
      return value;
  }
  txn_damaged(txn);
  return (Bytes){0};
}

Bytes txn_get(Txn *txn, Shelf shelf, Bytes key) {
  MDB_val stored;
  return look_up(txn, shelf, key, &stored) ? txn_unseal(txn, key, stored) : (Bytes){0};
}

uint64_t txn_get_checksum(Txn *txn, Shelf shelf, Bytes key) {
  MDB_val stored;
  uint64_t sum = 0;
  if (look_up(txn, shelf, key, &stored) && stored.mv_size >= CHECKSUM_SIZE)
    memcpy(&sum, (const uint8_t *)stored.mv_data + stored.mv_size - CHECKSUM_SIZE, CHECKSUM_SIZE);
  return sum;
}

bool txn_has(Txn *txn, Shelf shelf, Bytes key) {
  MDB_val stored;
  return look_up(txn, shelf, key, &stored);
}

void txn_put(Txn *txn, Shelf shelf, Bytes key, Bytes value) {
  MDB_val name = to_lmdb(key), room = {.mv_size = value.size + CHECKSUM_SIZE};
  if (!txn_ok(txn) ||
      !txn_check(txn, mdb_put(txn->handle, txn->store->shelves[shelf], &name, &room, MDB_RESERVE)))
    return;
  txn->has_written = true;
  if (shelf == SHELF_RECORDS)
    journal_note(txn->store->journal, key);
  uint64_t sum = checksum(key, value);
  if (value.size)
    memcpy(room.mv_data, value.data, value.size);
  memcpy((uint8_t *)room.mv_data + value.size, &sum, CHECKSUM_SIZE);
}

void txn_delete(Txn *txn, Shelf shelf, Bytes key) {
  MDB_val name = to_lmdb(key);
  if (!txn_ok(txn) || !found(txn, mdb_del(txn->handle, txn->store->shelves[shelf], &name, NULL)))
    return;
  txn->has_written = true;
  if (shelf == SHELF_RECORDS)
    journal_note(txn->store->journal, key);
}

int64_t txn_get_number(Txn *txn, Shelf shelf, Bytes key) {
  Bytes value = txn_get(txn, shelf, key);
  if (value.data && value.size == KEY_NUMBER_SIZE)
    return key_number(value.data);
  if (value.data)
    txn_damaged(txn);
  return 0;
}

void txn_put_number(Txn *txn, Shelf shelf, Bytes key, int64_t number) {
  txn_put(txn, shelf, key, key_of_number(txn->arena, number));
}

void *txn_get_message(Txn *txn, Shelf shelf, Bytes key, const ProtobufCMessageDescriptor *type,
                      Arena *arena) {
  Bytes value = txn_get(txn, shelf, key);
  void *message = value.data ? message_unpack(arena, type, value) : NULL;
  if (value.data && !message)
    txn_damaged(txn);
  return message;
}

void txn_put_message(Txn *txn, Shelf shelf, Bytes key, const void *message) {
  Arena *arena = arena_new();
  txn_put(txn, shelf, key, message_pack(arena, message));
  arena_free(arena);
}

static bool has_prefix(MDB_val key, Bytes prefix) {
  return !prefix.size ||
         (key.mv_size >= prefix.size && memcmp(key.mv_data, prefix.data, prefix.size) == 0);
}

static KeyList scan(Txn *txn, Shelf shelf, Bytes prefix, Bytes from, size_t limit, Arena *arena) {
  KeyList keys = {0};
  MDB_cursor *cursor;
  if (!txn_ok(txn) ||
      !txn_check(txn, mdb_cursor_open(txn->handle, txn->store->shelves[shelf], &cursor)))
    return keys;
  MDB_val key = to_lmdb(from), value;
  MDB_cursor_op step = from.size ? MDB_SET_RANGE : MDB_FIRST;
  while (keys.count < limit && found(txn, mdb_cursor_get(cursor, &key, &value, step)) &&
         has_prefix(key, prefix)) {
    LIST_PUSH(arena, &keys, bytes_copy(arena, key.mv_data, key.mv_size));
    step = MDB_NEXT;
  }
  mdb_cursor_close(cursor);
  return keys;
}

KeyList txn_keys(Txn *txn, Shelf shelf, Bytes prefix, Arena *arena) {
  return scan(txn, shelf, prefix, prefix, SIZE_MAX, arena);
}

Bytes txn_first_key(Txn *txn, Shelf shelf, Bytes prefix, Bytes from) {
  KeyList keys = scan(txn, shelf, prefix, from, 1, txn->arena);
  return keys.count ? keys.items[0] : (Bytes){0};
}

void txn_delete_all(Txn *txn, Shelf shelf, Bytes prefix) {
  KeyList keys = txn_keys(txn, shelf, prefix, txn->arena);
  LIST_EACH (key, keys)
    txn_delete(txn, shelf, *key);
}

void txn_delete_lapsed(Txn *txn, Shelf shelf, int64_t now) {
  KeyList keys = txn_keys(txn, shelf, (Bytes){0}, txn->arena);
  LIST_EACH (key, keys)
    if (txn_get_number(txn, shelf, *key) < now)
      txn_delete(txn, shelf, *key);
}

Bytes key_join(Arena *arena, Bytes first, Bytes second) {
  uint8_t *key = arena_alloc(arena, first.size + second.size, 1);
  if (first.size)
    memcpy(key, first.data, first.size);
  if (second.size)
    memcpy(key + first.size, second.data, second.size);
  return (Bytes){key, first.size + second.size};
}

Bytes key_of_text(Arena *arena, const char *text) {
  Digest digest = digest_of(bytes_of_text(text));
  return bytes_copy(arena, digest.bytes, sizeof digest.bytes);
}

static const uint64_t SIGN_BIT = UINT64_C(1) << 63;

Bytes key_of_number(Arena *arena, int64_t number) {
  uint64_t ordered = htobe64((uint64_t)number ^ SIGN_BIT);
  return bytes_copy(arena, &ordered, sizeof ordered);
}

int64_t key_number(const uint8_t *bytes) {
  uint64_t ordered;
  memcpy(&ordered, bytes, sizeof ordered);
  return (int64_t)(be64toh(ordered) ^ SIGN_BIT);
}
