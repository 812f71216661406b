// threats.h: what the proofs leave open in one recording. A threat is a way in which changed code
// may behave differently, and it concerns the records that meet all of its conditions: reaching an
// instruction, making a call with some receiver, holding an instance of some class.
#pragma once

#include "graph/reader.h"
#include "select/rules/impact.h"

typedef struct Threat {
  const Cause *cause;
  uint32_t first_condition, condition_count;
  uint32_t method; // Where it lies, for a call path.
} Threat;

typedef struct Threats {
  LIST(Threat) all;
  uint32_t condition_count;
  Bitset facts; // Those that meet a condition, and the blocks of methods with a harmless change.
  Sparse met_by, harmless;
} Threats;

Threats threats_find(Impact *impact, Reader *recording, Arena *arena);

IdList threats_met_by(const Threats *threats, uint32_t fact); // The conditions that it meets.

// A change to the method that is at most a threat; or NULL.
const Change *threats_harmless(const Threats *threats, uint32_t method);

bool threat_is_met(const Threat *threat, const Bitset *conditions); // In all its conditions.
