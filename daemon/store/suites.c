#include "store/suites.h"

#include <string.h>

#include "store/txn.h"

bool store_list_suites(Store *store, Arena *arena, SuiteIdList *out, Error *err) {
  uint8_t from[3 * sizeof(Digest)] = {0}; // Longer than the key of a record.
  Txn txn = txn_read(store);
  *out = (SuiteIdList){0};
  for (;;) {
    Bytes key = txn_first_key(&txn, SHELF_RECORDS, (Bytes){from, 0}, (Bytes){from, sizeof from});
    if (key.size < sizeof(Digest) || key.size >= sizeof from)
      break;
    Digest suite;
    memcpy(suite.bytes, key.data, sizeof suite);
    LIST_PUSH(arena, out, suite);
    memset(from, UINT8_MAX, sizeof from);
    memcpy(from, suite.bytes, sizeof suite);
  }
  return txn_end(&txn, err);
}
