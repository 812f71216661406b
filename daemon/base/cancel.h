// cancel.h: giving up work whose answer nobody awaits. It concerns the calling thread alone.
#pragma once

#include "base/error.h"

typedef bool CancelProbe(void *context);

// From now on, `probe` tells whether this thread's work is still wanted. NULL ends the watch.
void cancel_watch(CancelProbe *probe, void *context);

// Cheap enough for an inner loop: the probe is asked at most every 50 ms. Once true, it stays so.
bool cancel_requested(void);

// Returns false, and fills `err`, if the work is to be given up.
bool cancel_check(Error *err);
