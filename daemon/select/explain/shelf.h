// shelf.h: a suite's stored recordings and snapshots, each read once.
#pragma once

#include "select/explain/delta.h"
#include "select/rules/contact.h"
#include "select/rules/stored.h"

typedef struct Shelf {
  const Suite *suite;
  Edition *present;
  Arena *arena;
  Table volumes, editions, deltas; // By id.
  const char *trouble;             // The first thing that could not be read, or NULL.
} Shelf;

// A recording, with the snapshot that it lies on.
typedef struct Volume {
  StoredRecording stored;
  Recording recording; // All of it.
  Edition *edition;
  struct Touches *touches; // Left to hits.c.
} Volume;

Shelf *shelf_new(const Suite *suite, Arena *arena);

void *shelf_note_trouble(Shelf *shelf, const Error *err); // Returns NULL.

// NULL if the record is NULL, or its recording has expired or is damaged. Else all of the record's
// spans are in the volume.
Volume *shelf_volume(Shelf *shelf, const Winnow__Record *record);

// NULL if the edition is the present one, or cannot be compared with it.
Delta *shelf_delta(Shelf *shelf, Edition *edition);

// The latest first. None if they cannot be read.
RecordList shelf_records(Shelf *shelf, const char *test);

// That of `records` from which the decision was made, or NULL.
const Winnow__Record *shelf_basis(RecordList records, const Winnow__Decision *decision);
