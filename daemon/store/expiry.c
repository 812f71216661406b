#include "store/expiry.h"

#include "store/blobs.h"
#include "store/checkouts.h"
#include "store/records.h"

static const char LAST_SWEEP[] = "last-sweep";

static bool is_older(int64_t time_micros, int64_t now, uint32_t days) {
  return time_micros < now && ((uint64_t)now - (uint64_t)time_micros - 1) / MICROS_PER_DAY >= days;
}

static KeyList find_expired(Txn *txn, Digest suite, Expiry expiry, int64_t now) {
  Timeline timeline = records_timeline(txn, digest_bytes(&suite));
  Table snapshots = {0};
  KeyList expired = {0};
  for (size_t i = timeline.count; i-- > 0;) {
    const Moment *moment = &timeline.items[i];
    // A recording without records may still get some, but takes the place of no other.
    if (moment->has_records)
      table_enter(txn->arena, &snapshots, digest_bytes(&moment->snapshot));
    if (snapshots.entries.count > expiry.snapshots ||
        is_older(moment->time_micros, now, moment->has_records ? expiry.days : 1))
      LIST_PUSH(txn->arena, &expired, moment->recording);
  }
  return expired;
}

static bool remove_expired(Store *store, Digest suite, Expiry expiry, int64_t now, Error *err) {
  Txn txn = txn_write(store);
  do {
    KeyList expired = find_expired(&txn, suite, expiry, now);
    LIST_EACH (recording, expired)
      records_expire(&txn, *recording);
  } while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

static bool sweep_marked(Store *store, int64_t now, NeededBlobs *needed, Error *err) {
  Txn txn = txn_write(store);
  do {
    blobs_sweep(&txn, now, needed);
    checkouts_sweep(&txn);
    txn_delete_lapsed(&txn, SHELF_REMOVED, now);
    txn_put_number(&txn, SHELF_META, bytes_of_text(LAST_SWEEP), now);
  } while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

bool expiry_sweep(Store *store, int64_t now, Error *err) {
  NeededBlobs needed = {.arena = arena_new()};
  Txn txn = txn_read(store);
  blobs_mark(&txn, now, &needed);
  bool ok = txn_end(&txn, err) && sweep_marked(store, now, &needed, err);
  arena_free(needed.arena);
  return ok;
}

bool store_expire(Store *store, Digest suite, Expiry expiry, int64_t now_micros, Error *err) {
  Txn txn = txn_read(store);
  bool any_expired = find_expired(&txn, suite, expiry, now_micros).count > 0;
  int64_t swept = txn_get_number(&txn, SHELF_META, bytes_of_text(LAST_SWEEP));
  bool sweep_due = is_older(swept, now_micros, 1) || is_older(now_micros, swept, 1);
  return txn_end(&txn, err) &&
         (!any_expired || remove_expired(store, suite, expiry, now_micros, err)) &&
         (!sweep_due || expiry_sweep(store, now_micros, err));
}
