// Opening and closing the store.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "store/txn.h"

enum { FORMAT_VERSION = 1, FIRST_MAP_SIZE = 64 << 20, READER_LIMIT = 1024 };

static const char *const SHELF_NAMES[SHELF_COUNT] = {
    [SHELF_META] = "meta",
    [SHELF_BLOBS] = "blobs",
    [SHELF_HELD_BLOBS] = "held-blobs",
    [SHELF_HELD_SNAPSHOTS] = "held-snapshots",
    [SHELF_RECORDINGS] = "recordings",
    [SHELF_CHUNKS] = "chunks",
    [SHELF_RECORDS] = "records",
    [SHELF_RECORD_KEYS] = "record-keys",
    [SHELF_TIMELINE] = "timeline",
    [SHELF_REMOVED] = "removed",
    [SHELF_CHECKOUTS] = "checkouts",
    [SHELF_LAUNCHES] = "launches",
    [SHELF_REPORTS] = "reports",
    [SHELF_MARKS] = "marks",
};

static bool open_environment(Store *store, Error *err) {
  int status = mdb_env_create(&store->env);
  if (!status)
    status = mdb_env_set_maxdbs(store->env, SHELF_COUNT);
  if (!status)
    status = mdb_env_set_maxreaders(store->env, READER_LIMIT);
  if (!status)
    status = mdb_env_set_mapsize(store->env, FIRST_MAP_SIZE); // Or what the data needs, if more.
  if (!status)
    status = mdb_env_open(store->env, store->folder, MDB_NOTLS, 0600);
  if (!status)
    status = mdb_reader_check(store->env, NULL); // Frees the places of killed processes.
  return !status || error_set(err, ERROR_STORE, "cannot open the store '%s': %s", store->folder,
                              mdb_strerror(status));
}

static bool is_blank(Txn *txn) {
  MDB_stat tables = {0};
  return txn_ok(txn) && txn_check(txn, mdb_env_stat(txn->store->env, &tables)) &&
         !tables.ms_entries;
}

static void open_shelf(Txn *txn, Shelf shelf, unsigned flags) {
  if (!txn_ok(txn))
    return;
  int status = mdb_dbi_open(txn->handle, SHELF_NAMES[shelf], flags, &txn->store->shelves[shelf]);
  if (status == MDB_NOTFOUND)
    txn_damaged(txn);
  txn_check(txn, status);
}

// The format is decimal text with no checksum, so that every version can read it.
static MDB_val format_key(void) {
  return (MDB_val){sizeof "format" - 1, "format"};
}

static void write_format(Txn *txn) {
  char *text = text_format(txn->arena, "%d", FORMAT_VERSION);
  MDB_val key = format_key(), value = {strlen(text), text};
  if (txn_ok(txn))
    txn_check(txn, mdb_put(txn->handle, txn->store->shelves[SHELF_META], &key, &value, 0));
}

static void check_format(Txn *txn) {
  MDB_val key = format_key(), value;
  long format = 0;
  if (txn_ok(txn) && !mdb_get(txn->handle, txn->store->shelves[SHELF_META], &key, &value))
    format = strtol(text_slice(txn->arena, value.mv_data, value.mv_size), NULL, 10);
  if (format > FORMAT_VERSION) {
    Error failure;
    error_set(&failure, ERROR_STORE,
              "the store '%s' has format %ld, and this winnow reads format %d; "
              "upgrade winnow, or set WINNOW_HOME to another folder",
              txn->store->folder, format, FORMAT_VERSION);
    txn_fail(txn, &failure);
  } else if (format != FORMAT_VERSION) {
    txn_damaged(txn);
  }
}

// Writes nothing unless the store is new.
static bool open_shelves(Store *store, Error *err) {
  Txn txn = txn_write(store);
  unsigned flags = is_blank(&txn) ? MDB_CREATE : 0;
  open_shelf(&txn, SHELF_META, flags);
  if (flags)
    write_format(&txn);
  check_format(&txn);
  for (Shelf shelf = SHELF_META + 1; shelf < SHELF_COUNT; shelf++)
    open_shelf(&txn, shelf, flags);
  return txn_end(&txn, err);
}

static Store *store_new(const char *folder) {
  Arena *arena = arena_new();
  Store *store = ARENA_NEW(arena, Store);
  store->arena = arena;
  store->folder = text_copy(arena, folder);
  // Or a steady flow of readers would keep the map from growing.
  pthread_rwlockattr_t attributes;
  pthread_rwlockattr_init(&attributes);
  pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
  pthread_rwlock_init(&store->map_lock, &attributes);
  pthread_rwlockattr_destroy(&attributes);
  return store;
}

bool store_open(const char *folder, Store **out, Error *err) {
  if (!folder_create(folder, err))
    return false;
  Store *store = store_new(folder);
  if (!open_environment(store, err) || !open_shelves(store, err)) {
    store_close(store);
    return false;
  }
  *out = store;
  return true;
}

void store_close(Store *store) {
  if (!store)
    return;
  if (store->env)
    mdb_env_close(store->env);
  pthread_rwlock_destroy(&store->map_lock);
  arena_free(store->arena);
}

bool store_size(Store *store, StoreSize *out, Error *err) {
  Txn txn = txn_read(store);
  MDB_stat records;
  MDB_envinfo info;
  if (txn_ok(&txn) &&
      txn_check(&txn, mdb_stat(txn.handle, store->shelves[SHELF_RECORDS], &records)) &&
      txn_check(&txn, mdb_env_info(store->env, &info)))
    *out = (StoreSize){(info.me_last_pgno + 1) * records.ms_psize, records.ms_entries};
  return txn_end(&txn, err);
}
