// Bringing the store under its size cap.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "store/environment.h"
#include "store/expiry.h"
#include "store/records.h"
#include "store/upkeep.h"

// LMDB's headers and list of tables. A round removes few recordings, since a transaction's dirty
// pages are held in memory, and other writers wait for it.
enum { FIXED_PAGES = 4, ROUND_LIMIT = 256 };

// What the file would take with no free pages.
static uint64_t live_bytes(Txn *txn) {
  uint64_t pages = FIXED_PAGES;
  MDB_stat table = {0};
  for (Shelf shelf = 0; shelf < SHELF_COUNT && txn_ok(txn); shelf++)
    if (txn_check(txn, mdb_stat(txn->handle, txn->store->shelves[shelf], &table)))
      pages += table.ms_branch_pages + table.ms_leaf_pages + table.ms_overflow_pages;
  return pages * table.ms_psize;
}

static int compare_times(const void *a, const void *b) {
  int64_t first = ((const Moment *)a)->time_micros, second = ((const Moment *)b)->time_micros;
  return (first > second) - (first < second);
}

// A hold keeps a snapshot for a recording to come. If that finds it gone, its tests run again.
static bool release_holds(Txn *txn) {
  size_t held = txn_keys(txn, SHELF_HELD_SNAPSHOTS, (Bytes){0}, txn->arena).count +
                txn_keys(txn, SHELF_HELD_BLOBS, (Bytes){0}, txn->arena).count;
  txn_delete_all(txn, SHELF_HELD_SNAPSHOTS, (Bytes){0});
  txn_delete_all(txn, SHELF_HELD_BLOBS, (Bytes){0});
  return held > 0;
}

// Recordings differ in size and share blobs, so it removes half of what it guesses to be too much.
static bool remove_oldest(Txn *txn, double excess_share) {
  Timeline timeline = records_timeline(txn, (Bytes){0});
  if (!timeline.count)
    return false;
  qsort(timeline.items, timeline.count, sizeof(Moment), compare_times);
  size_t count = 1 + (size_t)(excess_share * (double)timeline.count / 2);
  for (size_t i = 0; i < count && i < ROUND_LIMIT; i++)
    records_expire(txn, timeline.items[i].recording);
  return true;
}

// `*has_shed` is false if the store fits, or nothing is left to remove.
static bool shed(Store *store, uint64_t max_bytes, bool is_first, bool *has_shed, Error *err) {
  Txn txn = txn_write(store);
  do {
    uint64_t live = live_bytes(&txn);
    *has_shed =
        live > max_bytes && ((is_first && release_holds(&txn)) ||
                             remove_oldest(&txn, (double)(live - max_bytes) / (double)live));
  } while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

static int write_compacted(Store *store, const char *path) {
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (file < 0)
    return errno;
  int status =
      store->map_status ? store->map_status : mdb_env_copyfd2(store->env, file, MDB_CP_COMPACT);
  if (!status && fsync(file) != 0)
    status = errno;
  close(file);
  return status;
}

// The lock file goes first, since it numbers the old file's transactions. A process that has the
// store open to read it keeps the old pair.
static bool take_compacted(Store *store, const char *path, Arena *arena, Error *err) {
  const char *data = path_join(arena, store->folder, DATA_FILE);
  pthread_rwlock_wrlock(&store->map_lock);
  int guard = environment_guard(store->folder);
  mdb_env_close(store->env);
  store->env = NULL;
  bool replaced = (unlink(path_join(arena, store->folder, LOCK_FILE)) == 0 &&
                   rename(path, data) == 0 && fsync(guard) == 0) ||
                  error_from_errno(err, "replace", data);
  bool reopened = environment_open(store, err);
  environment_unguard(guard);
  pthread_rwlock_unlock(&store->map_lock);
  return replaced && reopened;
}

static bool compact(Store *store, Error *err) {
  Arena *arena = arena_new();
  const char *path = path_join(arena, store->folder, COMPACTED_FILE);
  pthread_mutex_lock(&store->write_lock);
  pthread_rwlock_rdlock(&store->map_lock);
  int status = write_compacted(store, path);
  pthread_rwlock_unlock(&store->map_lock);
  bool ok = status
                ? error_set(err, ERROR_STORE, "cannot write a compact copy of the store '%s': %s",
                            store->folder, mdb_strerror(status))
                : take_compacted(store, path, arena, err);
  unlink(path);
  pthread_mutex_unlock(&store->write_lock);
  arena_free(arena);
  return ok;
}

bool store_collect(Store *store, uint64_t max_bytes, int64_t now_micros, Error *err) {
  bool has_shed = true;
  for (bool is_first = true; has_shed; is_first = false)
    if (!expiry_sweep(store, now_micros, err) || !shed(store, max_bytes, is_first, &has_shed, err))
      return false;
  return compact(store, err);
}
