// upkeep.h: keeping a store sound and small. It is for the one process that writes to the store.
#pragma once

#include "store/store.h"

// Opens the store as store_open() does, after checking it in a child process, since LMDB may crash
// on damage. A store that store_retire() did not leave as it is now is read whole. A damaged one is
// renamed and a new one begun; `*loss` then tells of that, and is otherwise NULL. It forks, so it
// must be called before there are threads.
bool store_adopt(const char *folder, Arena *arena, Store **out, const char **loss, Error *err);

// Closes the store, and notes for store_adopt() whether it is sound.
void store_retire(Store *store);

// Whether a transaction has met damage, or the map could not be replaced. Only a new process can go
// on. It never waits.
bool store_is_lost(const Store *store);

// The damaged stores that lie beside `folder`.
TextList store_list_set_aside(const char *folder, Arena *arena);

// The size of the store's file. It never waits for a transaction.
uint64_t store_file_size(const Store *store);

// Removes what nothing needs, and then the oldest recordings of any suite until the rest fits
// `max_bytes`, or none is left. Then rewrites the file without its free pages. Readers go on
// meanwhile, and writers wait.
bool store_collect(Store *store, uint64_t max_bytes, int64_t now_micros, Error *err);
