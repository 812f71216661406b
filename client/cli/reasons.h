// reasons.h: a run's decisions, grouped by their reason.
#pragma once

#include <winnow/answers.h>

#include "base/list.h"

typedef struct Reason {
  const WinnowDecision **decisions; // At least one, the slowest first.
  size_t count;
  uint64_t micros;
} Reason;

typedef LIST(Reason) ReasonList;

// Reasons to run come before reasons to skip, and within each the most test time comes first.
ReasonList reasons_rank(const WinnowSelection *selection, Arena *arena);
