// sites.h: a lambda that captures nothing is one object for each call site, so proofs may not merge
// two sites or split one.
#pragma once

#include "base/table.h"
#include "proof.pb-c.h"

// The pairs of sites that some proofs rest on. A zeroed one is empty.
typedef struct Sites {
  Table partners;
} Sites;

// Returns false if the proof pairs a site with another than it has been paired with.
bool sites_add(Sites *sites, const Winnow__Proof *proof, Arena *arena);

#define SITES_CONFLICT "lambdas that were one object would be two, or two would be one"
