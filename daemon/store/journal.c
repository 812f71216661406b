#include "store/journal.h"

#include <string.h>

#include "base/table.h"
#include "store/txn.h"

static void destroy(void *journal) {
  pthread_mutex_destroy(&((Journal *)journal)->lock);
}

Journal *journal_new(Arena *arena) {
  Journal *journal = ARENA_NEW(arena, Journal);
  pthread_mutex_init(&journal->lock, NULL);
  arena_defer(arena, destroy, journal);
  journal->epoch = hash_bytes(0, bytes_random(arena, sizeof journal->epoch));
  return journal;
}

void journal_restart(Journal *journal) {
  pthread_mutex_lock(&journal->lock);
  journal->epoch++;
  pthread_mutex_unlock(&journal->lock);
}

static uint64_t last_transaction(Store *store) {
  MDB_envinfo info = {0};
  if (!store->map_status)
    mdb_env_info(store->env, &info);
  return info.me_last_txnid;
}

// Another process has written if LMDB has counted a transaction that the journal has not.
static void catch_up(Journal *journal, uint64_t transaction) {
  journal->epoch += transaction != journal->last_transaction;
  journal->last_transaction = transaction;
}

void journal_begin(Store *store, uint64_t transaction) {
  Journal *journal = store->journal;
  pthread_mutex_lock(&journal->lock);
  catch_up(journal, transaction - 1);
  journal->is_writing = true;
  pthread_mutex_unlock(&journal->lock);
}

void journal_note(Journal *journal, Bytes key) {
  JournalEntry entry;
  if (key.size < 2 * sizeof(Digest))
    return;
  memcpy(&entry.suite, key.data, sizeof entry.suite);
  memcpy(&entry.test, key.data + sizeof(Digest), sizeof entry.test);
  pthread_mutex_lock(&journal->lock);
  journal->entries[journal->written++ % JOURNAL_LENGTH] = entry;
  pthread_mutex_unlock(&journal->lock);
}

// A transaction that wrote nothing, or failed, has no number.
void journal_end(Journal *journal, bool has_committed) {
  pthread_mutex_lock(&journal->lock);
  journal->last_transaction += has_committed;
  journal->committed = journal->written;
  journal->is_writing = false;
  pthread_mutex_unlock(&journal->lock);
}

StoreMoment store_moment(Store *store) {
  Journal *journal = store->journal;
  pthread_rwlock_rdlock(&store->map_lock);
  pthread_mutex_lock(&journal->lock);
  if (!journal->is_writing)
    catch_up(journal, last_transaction(store));
  StoreMoment moment = {journal->epoch, journal->committed};
  pthread_mutex_unlock(&journal->lock);
  pthread_rwlock_unlock(&store->map_lock);
  return moment;
}

bool store_tests_written(Store *store, Digest suite, StoreMoment since, Arena *arena,
                         DigestList *out) {
  Journal *journal = store->journal;
  Table seen = {0};
  pthread_mutex_lock(&journal->lock);
  bool is_known =
      since.epoch == journal->epoch && journal->written - since.position <= JOURNAL_LENGTH;
  for (uint64_t position = since.position; is_known && position < journal->committed; position++) {
    const JournalEntry *entry = &journal->entries[position % JOURNAL_LENGTH];
    if (memcmp(&entry->suite, suite.bytes, sizeof entry->suite) == 0 &&
        table_number(arena, &seen, digest_bytes(&entry->test)) == out->count)
      LIST_PUSH(arena, out, entry->test);
  }
  pthread_mutex_unlock(&journal->lock);
  return is_known;
}
