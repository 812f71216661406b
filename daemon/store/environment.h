// environment.h: LMDB's files, and the tables in them. Private to this layer.
#pragma once

#include "store/txn.h"

#define DATA_FILE "data.mdb"
#define LOCK_FILE "lock.mdb"
#define COMPACTED_FILE "compacted.mdb"

Store *store_new(const char *folder); // With no environment yet.

// Opens the environment and its tables, creating them if there are none. No other thread may use
// the store meanwhile. After a failure, so does every transaction.
bool environment_open(Store *store, Error *err);

// The same for reading alone, touching no file. It is for a store that nobody writes to.
bool environment_peek(Store *store, Error *err);

// LMDB's two files must be of a pair, so they are opened and replaced only under this lock.
int environment_guard(const char *folder);
void environment_unguard(int guard);

bool environment_means_damage(int status);
