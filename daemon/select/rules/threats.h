// threats.h: what the proofs leave open in one recording. A threat is a way in which changed code
// may behave differently, and it concerns the records that meet all of its conditions: reaching an
// instruction, making a call with some receiver, holding an instance of some class.
#pragma once

#include "select/rules/impact.h"

typedef struct Threat {
  const Cause *cause;
  uint32_t first_condition, condition_count;
  uint32_t method; // Where it lies, for a call path.
} Threat;

typedef struct Threats {
  LIST(Threat) all;
  uint32_t condition_count;
  IdList *met_by;          // For each fact, the conditions that it meets.
  const Change **harmless; // For each method, a change to it that is at most a threat; or NULL.
} Threats;

Threats threats_find(Impact *impact, const Recording *recording, Arena *arena);

bool threat_is_met(const Threat *threat, const Bitset *conditions); // In all its conditions.
const Threat *threats_first_met(const Threats *threats, const Bitset *conditions); // Or NULL.
