// Opening and closing the store.
#include "base/file.h"
#include "base/text.h"
#include "store/environment.h"

Store *store_new(const char *folder) {
  Arena *arena = arena_new();
  Store *store = ARENA_NEW(arena, Store);
  store->arena = arena;
  store->folder = text_copy(arena, folder);
  store->journal = journal_new(arena);
  pthread_mutex_init(&store->write_lock, NULL);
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
  int guard = environment_guard(folder);
  bool ok = environment_open(store, err);
  environment_unguard(guard);
  if (!ok) {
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
  pthread_mutex_destroy(&store->write_lock);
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
