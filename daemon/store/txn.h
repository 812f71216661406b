// txn.h: transactions on the store's tables; see docs/formats.md. Private to this layer.
//
// The first failure sticks: later reads miss, later writes do nothing, and txn_end() reports it. A
// write may have to be repeated in a larger map, so it takes this form:
//
//   Txn txn = txn_write(store);
//   do
//     txn_put(&txn, ...);
//   while (txn_must_repeat(&txn));
//   return txn_end(&txn, err);
//
// A thread has one transaction at a time.
#pragma once

#include <lmdb.h>
#include <pthread.h>
#include <stdatomic.h>

#include "store/journal.h"

typedef enum Shelf {
  SHELF_META,
  SHELF_BLOBS,
  SHELF_HELD_BLOBS,
  SHELF_HELD_SNAPSHOTS,
  SHELF_RECORDINGS,
  SHELF_CHUNKS,
  SHELF_RECORDS,
  SHELF_RECORD_KEYS,
  SHELF_TIMELINE,
  SHELF_REMOVED,
  SHELF_CHECKOUTS,
  SHELF_LAUNCHES,
  SHELF_REPORTS,
  SHELF_MARKS,
  SHELF_COUNT,
} Shelf;

struct Store {
  Arena *arena;
  const char *folder;
  MDB_env *env;
  MDB_dbi shelves[SHELF_COUNT];
  pthread_mutex_t write_lock; // Taken before map_lock, by whatever writes or must see no write.
  pthread_rwlock_t map_lock;  // Shared by transactions; exclusive while the map is replaced.
  atomic_int map_status;      // Why the map was lost, if it could not be replaced.
  atomic_bool is_damaged;
  Journal *journal;
};

typedef struct Txn {
  Store *store;
  Arena *arena; // Lasts until txn_end().
  MDB_txn *handle;
  unsigned flags;
  bool is_in_journal, has_written;
  int status;
  Error failure; // From txn_fail().
} Txn;

Txn txn_read(Store *store);
Txn txn_write(Store *store);
bool txn_must_repeat(Txn *txn); // Commits, or else starts afresh if the map was full.
bool txn_end(Txn *txn, Error *err);
bool txn_conclude(Txn *txn, const char *action, Error *err); // Ends one that took no locks.

bool txn_ok(const Txn *txn);
bool txn_check(Txn *txn, int status); // Notes an LMDB status, and returns txn_ok().
void txn_fail(Txn *txn, const Error *failure);
void txn_damaged(Txn *txn);

// Checks a value as LMDB has it against its checksum, and gives it without. A miss if that fails.
Bytes txn_unseal(Txn *txn, Bytes key, MDB_val stored);

// Values are checked against their checksum, and are valid until the next write. A miss has NULL
// data.
Bytes txn_get(Txn *txn, Shelf shelf, Bytes key);
uint64_t txn_get_checksum(Txn *txn, Shelf shelf, Bytes key); // Reads no value; zero for a miss.
bool txn_has(Txn *txn, Shelf shelf, Bytes key);
void txn_put(Txn *txn, Shelf shelf, Bytes key, Bytes value);
void txn_delete(Txn *txn, Shelf shelf, Bytes key); // Accepts a missing key.

int64_t txn_get_number(Txn *txn, Shelf shelf, Bytes key); // Zero for a miss.
void txn_put_number(Txn *txn, Shelf shelf, Bytes key, int64_t number);
void *txn_get_message(Txn *txn, Shelf shelf, Bytes key, const ProtobufCMessageDescriptor *type,
                      Arena *arena);
void txn_put_message(Txn *txn, Shelf shelf, Bytes key, const void *message);

// Copies of the keys that start with `prefix`, in order.
KeyList txn_keys(Txn *txn, Shelf shelf, Bytes prefix, Arena *arena);
// A copy of the first key that starts with `prefix` and is not before `from`; or a miss.
Bytes txn_first_key(Txn *txn, Shelf shelf, Bytes prefix, Bytes from);
void txn_delete_all(Txn *txn, Shelf shelf, Bytes prefix);
void txn_delete_lapsed(Txn *txn, Shelf shelf, int64_t now); // Where values are times.

enum { KEY_NUMBER_SIZE = 8 };
Bytes key_join(Arena *arena, Bytes first, Bytes second);
Bytes key_of_text(Arena *arena, const char *text); // A digest: LMDB's keys are short.
Bytes key_of_number(Arena *arena, int64_t number); // Sorts as the numbers do.
int64_t key_number(const uint8_t *bytes);

#define MICROS_PER_DAY (INT64_C(86400) * 1000000)
