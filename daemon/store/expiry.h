// expiry.h: what the store lets go of, and when. Private to this layer.
#pragma once

#include "store/store.h"

// Removes the blobs and checkouts that nothing needs. It reads every live snapshot, and so
// store_expire() does it but once a day.
bool expiry_sweep(Store *store, int64_t now, Error *err);
