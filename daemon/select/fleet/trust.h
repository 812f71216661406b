// trust.h: running tests that would be skipped, to see whether any of them fails.
#pragma once

#include "protocol.pb-c.h"
#include "select/rules/decide.h"

// Whether the test runs only for a shadow run or an audit. If it fails, that is a miss.
bool trust_is_trial(const Winnow__Decision *decision);

// Makes each test run that would be skipped.
void trust_shadow(DecisionList decisions, Arena *arena);

typedef struct Audit {
  double percent;
  uint64_t seed;
  bool wants_one; // Even if the percentage of these tests rounds to none.
} Audit;

// Makes a sample of the skipped tests run, each with its party, and returns how many. There is one
// decision for each of `tests`.
size_t trust_audit(Audit audit, Winnow__Test *const *tests, DecisionList decisions, Arena *arena);
