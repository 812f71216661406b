#include "store/environment.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.h"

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

bool environment_means_damage(int status) {
  return status == MDB_INVALID || status == MDB_CORRUPTED || status == MDB_PAGE_NOTFOUND ||
         status == MDB_VERSION_MISMATCH || status == MDB_INCOMPATIBLE || status == MDB_CURSOR_FULL;
}

int environment_guard(const char *folder) {
  int guard = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (guard >= 0)
    (void)TEMP_FAILURE_RETRY(flock(guard, LOCK_EX));
  return guard;
}

void environment_unguard(int guard) {
  if (guard >= 0)
    close(guard);
}

static int map_files(Store *store, unsigned flags) {
  int status = mdb_env_create(&store->env);
  if (!status)
    status = mdb_env_set_maxdbs(store->env, SHELF_COUNT);
  if (!status)
    status = mdb_env_set_maxreaders(store->env, READER_LIMIT);
  if (!status)
    status = mdb_env_set_mapsize(store->env, FIRST_MAP_SIZE); // Or what the data needs, if more.
  if (!status)
    status = mdb_env_open(store->env, store->folder, MDB_NOTLS | flags, 0600);
  if (!status)
    status = mdb_reader_check(store->env, NULL); // Frees the places of killed processes.
  return status;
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
static void open_shelves(Txn *txn) {
  unsigned flags = is_blank(txn) ? MDB_CREATE : 0;
  if (flags && txn->flags & MDB_RDONLY)
    return;
  open_shelf(txn, SHELF_META, flags);
  if (flags)
    write_format(txn);
  check_format(txn);
  for (Shelf shelf = SHELF_META + 1; shelf < SHELF_COUNT; shelf++)
    open_shelf(txn, shelf, flags);
}

// It takes none of the store's locks, which the caller holds or has no need of.
static bool open_with(Store *store, unsigned flags, Error *err) {
  Txn txn = {.store = store, .arena = arena_new(), .flags = flags & MDB_RDONLY};
  journal_restart(store->journal);
  if (txn_check(&txn, map_files(store, flags)) &&
      txn_check(&txn, mdb_txn_begin(store->env, NULL, txn.flags, &txn.handle)))
    open_shelves(&txn);
  store->map_status = txn_conclude(&txn, "open", err) ? MDB_SUCCESS : txn.status;
  return !store->map_status;
}

bool environment_open(Store *store, Error *err) {
  return open_with(store, 0, err);
}

bool environment_peek(Store *store, Error *err) {
  return open_with(store, MDB_RDONLY | MDB_NOLOCK, err);
}
