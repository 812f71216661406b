#include "store/audit.h"

#include <string.h>

#include "base/bitset.h"

enum { FREE_TABLE = 0, META_PAGES = 2 }; // LMDB's own.

typedef struct Audit {
  Txn txn;
  size_t last_page, pages_in_use;
  Bitset free_pages;
} Audit;

typedef void EntryCheck(Audit *audit, MDB_dbi table, MDB_val key, MDB_val value);

static void check_entry(Audit *audit, MDB_dbi table, MDB_val key, MDB_val value) {
  Txn *txn = &audit->txn;
  Bytes name = {key.mv_data, key.mv_size};
  // A damaged branch hides entries from a search, though a walk still meets them.
  MDB_val found;
  if (mdb_get(txn->handle, table, &key, &found) != MDB_SUCCESS || found.mv_data != value.mv_data)
    txn_damaged(txn);
  else if (table != txn->store->shelves[SHELF_META] || !bytes_equal(name, bytes_of_text("format")))
    txn_unseal(txn, name, value);
}

static size_t number_at(MDB_val value, size_t index) {
  size_t number;
  memcpy(&number, (const size_t *)value.mv_data + index, sizeof number);
  return number;
}

// A count, and that many pages. One that is handed out twice would spoil later writes.
static void check_free_pages(Audit *audit, MDB_dbi table, MDB_val key, MDB_val value) {
  (void)table, (void)key;
  size_t room = value.mv_size / sizeof(size_t), count = room ? number_at(value, 0) : 0;
  if (count >= room)
    txn_damaged(&audit->txn);
  for (size_t i = 1; i <= count && txn_ok(&audit->txn); i++) {
    size_t page = number_at(value, i);
    if (page < META_PAGES || page > audit->last_page ||
        !bitset_add(audit->txn.arena, &audit->free_pages, (uint32_t)page))
      txn_damaged(&audit->txn);
    audit->pages_in_use++;
  }
}

static void walk(Audit *audit, MDB_dbi table, EntryCheck *check) {
  Txn *txn = &audit->txn;
  MDB_stat claimed;
  MDB_cursor *cursor;
  if (!txn_ok(txn) || !txn_check(txn, mdb_stat(txn->handle, table, &claimed)) ||
      !txn_check(txn, mdb_cursor_open(txn->handle, table, &cursor)))
    return;
  MDB_val key, value;
  size_t count = 0;
  int status = MDB_SUCCESS;
  while (txn_ok(txn) && (status = mdb_cursor_get(cursor, &key, &value, MDB_NEXT)) == MDB_SUCCESS &&
         count++ < claimed.ms_entries)
    check(audit, table, key, value);
  mdb_cursor_close(cursor);
  if (txn_ok(txn) && (status != MDB_NOTFOUND || count != claimed.ms_entries))
    txn_damaged(txn);
  audit->pages_in_use +=
      claimed.ms_branch_pages + claimed.ms_leaf_pages + claimed.ms_overflow_pages;
}

bool audit_store(Store *store, Error *err) {
  Audit audit = {.txn = txn_read(store)};
  MDB_envinfo info = {0};
  MDB_stat tables = {0};
  mdb_env_info(store->env, &info);
  mdb_env_stat(store->env, &tables);
  audit.last_page = info.me_last_pgno;
  for (Shelf shelf = 0; tables.ms_entries && shelf < SHELF_COUNT; shelf++)
    walk(&audit, store->shelves[shelf], check_entry);
  walk(&audit, FREE_TABLE, check_free_pages);
  if (audit.pages_in_use > audit.last_page)
    txn_damaged(&audit.txn);
  return txn_end(&audit.txn, err);
}
