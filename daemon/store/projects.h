// projects.h: which project and suite a recording belongs to. Private to this layer.
#pragma once

#include "base/table.h"
#include "store/sharing.h"
#include "store/txn.h"

// Returns the suite for an imported recording. Its project is made if no mark is known.
Digest projects_receive(Txn *txn, const Winnow__Provenance *provenance, Bytes recording);

typedef struct SuiteOwner {
  Digest project;
  const char *suite_name;
  const Winnow__KnownProject *known;
} SuiteOwner;
Table projects_by_suite(Txn *txn, Arena *arena); // From a suite's id to its SuiteOwner.
