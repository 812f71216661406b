// appraisal.h: what the changes and inputs of today mean for every span of one recording. It refers
// to nothing outside its arena and never changes, so it can be kept for as long as its grounds
// stand.
#pragma once

#include "select/rules/finding.h"
#include "select/rules/framework.h"
#include "select/rules/inputs.h"
#include "select/rules/threats.h"

typedef struct Appraisal {
  Finding on_all; // Has a cause if no record can hold.
  uint32_t span_count;
  Bitset touched; // The spans that meet anything.
  Sparse spans;
  LIST(struct Hazard) hazards;
  FrameworkReach framework; // The tests that are still to be put to framework_sees_change().
} Appraisal;

// `impact` is NULL if the recording's snapshot is today's. The reader's arena is `scratch`. Whoever
// uses the result first checks the reader, the impact, and that the work was not cancelled.
Appraisal appraisal_make(Reader *recording, Impact *impact, Inputs *inputs, Arena *scratch,
                         Arena *arena);

// What a record with these spans meets. Each is below `span_count`.
Finding appraisal_find(const Appraisal *appraisal, const uint32_t *spans, size_t count);
