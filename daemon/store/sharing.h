// sharing.h: the part of the store by which recordings leave and enter it. The contracts of store.h
// hold here too.
#pragma once

#include "bundle.pb-c.h"
#include "store/store.h"

Digest store_suite_id(Digest project, const char *name);

// What a checkout shows of its project. Lasting marks name roots and remotes, and recent ones
// commits.
typedef struct Sighting {
  const char *checkout;
  TextList lasting, recent;
} Sighting;

// Imports may have brought one project under several ids. This leaves one for all of `marks`.
bool store_unite_projects(Store *store, TextList marks, Error *err);
// These two write only what is news.
bool store_note_project(Store *store, Digest project, const Sighting *sighting, Error *err);
bool store_note_suite(Store *store, Digest project, const char *name, Error *err);
bool store_get_project(Store *store, Digest id, Arena *arena, Winnow__KnownProject **out,
                       Error *err);
bool store_list_checkouts(Store *store, Arena *arena, TextList *out, Error *err);

// Whether a snapshot looks like one of the caller's suite. It must not use the store.
typedef bool Likeness(const void *context, const Winnow__Snapshot *snapshot);
// Where either side has no marks to go by, gives `project` the imported projects that no checkout
// has claimed, and whose suite of this name is alike.
bool store_adopt_projects(Store *store, Digest project, const char *suite_name, Likeness *is_alike,
                          const void *context, Error *err);

// A recording that has records.
typedef struct Holding {
  Bytes id;
  Digest snapshot, project;
  int64_t time_micros;
  size_t chunks;
  bool has_failure;
  const char *suite_name; // This and the next are NULL if the suite has not been noted.
  const Winnow__KnownProject *known;
} Holding;
typedef LIST(Holding) HoldingList;
bool store_list_holdings(Store *store, Arena *arena, HoldingList *out, Error *err);

typedef LIST(Bytes) RecordingIdList;
bool store_list_dropped(Store *store, Arena *arena, RecordingIdList *out, Error *err);

// How many of a recording's chunks the store has or has no more use for; SIZE_MAX if it was
// dropped.
bool store_count_chunks_seen(Store *store, Bytes id, size_t *out, Error *err);

// Gives all but the provenance.
bool store_get_shared(Store *store, Bytes id, Arena *arena, Winnow__SharedRecording **out,
                      Error *err);

// Adds what the store lacks of a well-formed recording, all or nothing, and counts the records that
// it gains. The snapshot and its blobs must have been put.
bool store_merge(Store *store, const Winnow__SharedRecording *shared, uint64_t *gained, Error *err);
