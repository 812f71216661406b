// journal.h: which tests' records have been written lately, in memory, so that what was read from
// the store can be brought up to date. Private to this layer.
#pragma once

#include <pthread.h>

#include "store/store.h"

enum { JOURNAL_LENGTH = 1 << 14 };

typedef struct JournalEntry {
  uint64_t suite; // The start of its id.
  Digest test;
} JournalEntry;

typedef struct Journal {
  pthread_mutex_t lock;
  uint64_t epoch;              // Changes when anything at all may have.
  uint64_t written, committed; // Counts of entries.
  uint64_t last_transaction;   // LMDB's number of the last that is accounted for.
  bool is_writing;
  JournalEntry entries[JOURNAL_LENGTH]; // A ring.
} Journal;

Journal *journal_new(Arena *arena);
void journal_restart(Journal *journal); // For files that are opened anew.

// A write transaction calls these, with the key of each record that it puts or deletes.
void journal_begin(Store *store, uint64_t transaction);
void journal_note(Journal *journal, Bytes key);
void journal_end(Journal *journal, bool has_committed);
