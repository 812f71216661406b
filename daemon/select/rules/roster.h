// roster.h: the latest record of each of a suite's tests. It is remembered between questions, and
// brought up to date with the tests that the store has written since. It never changes, and threads
// may share it.
#pragma once

#include "base/hashes.h"
#include "select/suite/suite.h"

typedef struct Enrolment {
  Winnow__Record record; // With its test, recording, outcome, times and spans.
  // It is a pass and no retry, and all of the test's records are under the same suite classes. So
  // while it holds, the others do not matter.
  bool is_settled;
  uint64_t key;         // The start of the digest of the test's name.
  uint64_t name_hash;   // By hash_text().
  uint64_t description; // A hash of its Test.
} Enrolment;

typedef struct Roster {
  const Enrolment *const *items; // Sorted by name.
  size_t count;
  Hashes names;
  uint64_t descriptions; // Equal in rosters that have the same tests, in the same places.
} Roster;

// The roster lasts as long as `holder`.
bool roster_get(const Suite *suite, Arena *holder, const Roster **out, Error *err);

// NULL if the test has no record, or its name has the hash of another. `next` is a guess at its
// place, and becomes one at the next test's.
const Enrolment *roster_find(const Roster *roster, const Winnow__Test *test, size_t *next);

// Whether the test failed in the run of `record`, which is one of its `records`. A pass on retry is
// a failure, also when the record of that has gone.
bool records_tell_failure(const RecordList *records, const Winnow__Record *record);
