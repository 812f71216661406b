// audit.h: reading a whole store for damage. Private to this layer.
#pragma once

#include "store/txn.h"

// Checks every entry of every table, and the list of free pages. Damage may crash the process.
bool audit_store(Store *store, Error *err);
