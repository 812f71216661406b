// checkouts.h: the upkeep of launches and reports. Private to this layer.
#pragma once

#include "store/txn.h"

void checkouts_sweep(Txn *txn); // Forgets those whose folder is gone.
