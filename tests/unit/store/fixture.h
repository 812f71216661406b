// fixture.h: a real store in a scratch folder, and short ways to fill it.
#pragma once

#include "store/store.h"
#include "support/scratch.h"

#define DAY (INT64_C(86400) * 1000000)
#define PASSED WINNOW__OUTCOME__OUTCOME_PASSED
#define FAILED WINNOW__OUTCOME__OUTCOME_FAILED

extern const Digest SUITE;

Store *fixture_open(Scratch *scratch); // Closed with the scratch arena.
const char *fixture_folder(Scratch *scratch);
Digest fixture_data_digest(Scratch *scratch); // Changes with every write.

// Stores a snapshot of one class with this content, and returns its id.
Digest fixture_snapshot(Scratch *scratch, Store *store, const char *content);
Winnow__Recording *fixture_recording(Arena *arena, const char *id, Digest snapshot, int64_t time);
bool fixture_try_append(Arena *arena, Store *store, const Winnow__Recording *recording,
                        const char *test, Winnow__Outcome outcome, int64_t time, Error *err);
void fixture_append(Scratch *scratch, Store *store, const Winnow__Recording *recording,
                    const char *test, Winnow__Outcome outcome, int64_t time);

RecordList fixture_records(Scratch *scratch, Store *store, const char *test);
bool fixture_has_recording(Scratch *scratch, Store *store, const char *id);
bool fixture_has_content(Store *store, const char *content);
