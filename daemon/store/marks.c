// The marks by which projects are known.
#include "store/txn.h"

// Returns the first known mark, with its project in `out`; or NULL.
static const char *find_first(Txn *txn, TextList marks, Digest *out) {
  LIST_EACH (mark, marks) {
    Bytes project = txn_get(txn, SHELF_MARKS, key_of_text(txn->arena, *mark));
    if (digest_from_bytes(project, out))
      return *mark;
    if (project.data)
      txn_damaged(txn);
  }
  return NULL;
}

static bool knows_all(Txn *txn, TextList marks) {
  LIST_EACH (mark, marks)
    if (!txn_has(txn, SHELF_MARKS, key_of_text(txn->arena, *mark)))
      return false;
  return true;
}

static void learn(Txn *txn, TextList marks, Digest *out) {
  if (!find_first(txn, marks, out))
    *out = digest_of(bytes_of_text(marks.items[0]));
  LIST_EACH (mark, marks) {
    Bytes key = key_of_text(txn->arena, *mark);
    if (!txn_has(txn, SHELF_MARKS, key))
      txn_put(txn, SHELF_MARKS, key, digest_bytes(out));
  }
}

bool store_identify(Store *store, TextList marks, Digest *out, Error *err) {
  if (!marks.count)
    return error_set(err, ERROR_BAD_INPUT, "a project needs a mark to be known by");
  Txn txn = txn_read(store);
  bool known = knows_all(&txn, marks) && find_first(&txn, marks, out);
  if (!txn_end(&txn, err))
    return false;
  if (known)
    return true;
  txn = txn_write(store);
  do
    learn(&txn, marks, out);
  while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

bool store_find_mark(Store *store, TextList marks, const char **out, Error *err) {
  Txn txn = txn_read(store);
  Digest project;
  *out = find_first(&txn, marks, &project);
  return txn_end(&txn, err);
}

bool store_drop_mark(Store *store, const char *mark, Error *err) {
  Txn txn = txn_write(store);
  do
    txn_delete(&txn, SHELF_MARKS, key_of_text(txn.arena, mark));
  while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}
