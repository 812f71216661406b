// detach.h: moving the daemon into the background, without losing the reason if it cannot start.
#pragma once

#include "base/error.h"
#include "server/wire/home.h"

// Returns in a new process and session that has kept no file but standard error. The first process
// exits with 0 on detach_finish(), or else as the new one does. Call it before any thread starts.
bool detach_begin(const Home *home, int *starter, Error *err);

// Lets go of standard error, for the log, and tells the first process that the daemon is ready.
void detach_finish(int starter);
