#include "store/checkouts.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "store/sharing.h"

enum { STARTS_FIELD = 3, BUILDS_FIELD = 4 }; // Of RunReport.

static bool put_for_checkout(Store *store, const char *checkout, Shelf shelf, Bytes key,
                             Bytes value, Error *err) {
  Txn txn = txn_write(store);
  do {
    txn_put(&txn, SHELF_CHECKOUTS, key_of_text(txn.arena, checkout), bytes_of_text(checkout));
    txn_put(&txn, shelf, key, value);
  } while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

bool store_put_launch(Store *store, const char *checkout, const Winnow__Launch *launch,
                      Error *err) {
  Arena *arena = arena_new();
  Bytes key = key_join(arena, key_of_text(arena, checkout), key_of_text(arena, launch->suite_name));
  Bytes packed = message_pack(arena, launch);
  Txn txn = txn_read(store);
  Bytes stored = txn_get(&txn, SHELF_LAUNCHES, key);
  bool same = stored.data && bytes_equal(stored, packed);
  bool ok = txn_end(&txn, err) &&
            (same || put_for_checkout(store, checkout, SHELF_LAUNCHES, key, packed, err));
  arena_free(arena);
  return ok;
}

static int compare_suite_names(const void *a, const void *b) {
  const Winnow__Launch *const *first = (const Winnow__Launch *const *)a;
  const Winnow__Launch *const *second = (const Winnow__Launch *const *)b;
  return strcmp((*first)->suite_name, (*second)->suite_name);
}

bool store_get_launches(Store *store, const char *checkout, Arena *arena, LaunchList *out,
                        Error *err) {
  Txn txn = txn_read(store);
  KeyList keys = txn_keys(&txn, SHELF_LAUNCHES, key_of_text(txn.arena, checkout), txn.arena);
  *out = (LaunchList){0};
  LIST_EACH (key, keys)
    LIST_PUSH(arena, out,
              txn_get_message(&txn, SHELF_LAUNCHES, *key, &winnow__launch__descriptor, arena));
  if (txn_ok(&txn) && out->count > 1)
    qsort((void *)out->items, out->count, sizeof(Winnow__Launch *), compare_suite_names);
  return txn_end(&txn, err);
}

bool store_put_report(Store *store, const char *checkout, const Winnow__RunReport *report,
                      Error *err) {
  Arena *arena = arena_new();
  bool ok = put_for_checkout(store, checkout, SHELF_REPORTS, key_of_text(arena, checkout),
                             message_pack(arena, report), err);
  arena_free(arena);
  return ok;
}

bool store_get_report(Store *store, const char *checkout, Arena *arena, Winnow__RunReport **out,
                      Error *err) {
  Txn txn = txn_read(store);
  *out = txn_get_message(&txn, SHELF_REPORTS, key_of_text(txn.arena, checkout),
                         &winnow__run_report__descriptor, arena);
  return txn_end(&txn, err);
}

static Winnow__RunReport *unpack_starts(Txn *txn, Bytes packed, Arena *arena) {
  Buffer wanted = {.arena = txn->arena};
  for (PackedField field; message_next_field(&packed, &field);)
    if (field.number == STARTS_FIELD || field.number == BUILDS_FIELD)
      buffer_add(&wanted, field.whole.data, field.whole.size);
  Winnow__RunReport *report =
      message_unpack(arena, &winnow__run_report__descriptor, buffer_bytes(&wanted));
  if (packed.size || !report)
    txn_damaged(txn);
  return report;
}

bool store_get_starts(Store *store, const char *checkout, Arena *arena, Winnow__RunReport **out,
                      uint64_t *version, Error *err) {
  Txn txn = txn_read(store);
  Bytes key = key_of_text(txn.arena, checkout), packed = txn_get(&txn, SHELF_REPORTS, key);
  *out = packed.data ? unpack_starts(&txn, packed, arena) : NULL;
  *version = txn_get_checksum(&txn, SHELF_REPORTS, key);
  return txn_end(&txn, err);
}

bool store_get_report_version(Store *store, const char *checkout, uint64_t *out, Error *err) {
  Txn txn = txn_read(store);
  *out = txn_get_checksum(&txn, SHELF_REPORTS, key_of_text(txn.arena, checkout));
  return txn_end(&txn, err);
}

bool store_list_checkouts(Store *store, Arena *arena, TextList *out, Error *err) {
  Txn txn = txn_read(store);
  KeyList keys = txn_keys(&txn, SHELF_CHECKOUTS, (Bytes){0}, txn.arena);
  *out = (TextList){0};
  LIST_EACH (key, keys) {
    Bytes path = txn_get(&txn, SHELF_CHECKOUTS, *key);
    if (path.data)
      LIST_PUSH(arena, out, text_slice(arena, (const char *)path.data, path.size));
  }
  return txn_end(&txn, err);
}

void checkouts_sweep(Txn *txn) {
  KeyList keys = txn_keys(txn, SHELF_CHECKOUTS, (Bytes){0}, txn->arena);
  LIST_EACH (key, keys) {
    Bytes path = txn_get(txn, SHELF_CHECKOUTS, *key);
    if (folder_exists(text_slice(txn->arena, (const char *)path.data, path.size)))
      continue;
    txn_delete_all(txn, SHELF_LAUNCHES, *key);
    txn_delete(txn, SHELF_REPORTS, *key);
    txn_delete(txn, SHELF_CHECKOUTS, *key);
  }
}
