// reasons.h: a run's decisions, grouped by their reason.
#pragma once

#include <jansson.h>

#include "base/list.h"
#include "protocol.pb-c.h"

typedef struct Reason {
  const Winnow__Decision **decisions; // At least one, the slowest first.
  size_t count;
  uint64_t micros;
} Reason;

typedef LIST(Reason) ReasonList;

// Reasons to run come before reasons to skip, and within each the most test time comes first.
ReasonList reasons_rank(Winnow__Decision *const *decisions, size_t count, Arena *arena);

// "Ran 6 of 7 tests; 98.1% of their time went to this: ...". There must be a reason.
const char *reasons_headline(ReasonList reasons, Arena *arena);

const char *reasons_remedy(ReasonList reasons); // For the first; NULL if no test ran.

json_t *reasons_encode(ReasonList reasons); // A new reference.
