// nearest.h: which old and new things are worth comparing, without comparing each with all.
#pragma once

#include "base/list.h"
#include "change/pairing.h"

typedef LIST(IdList) BagList; // The sorted words of each thing.

typedef struct Candidate {
  uint32_t sides[SIDE_COUNT]; // Places in the two lists.
  double score;               // The caller's.
} Candidate;

typedef LIST(Candidate) CandidateList;

// All pairs if there are few. Otherwise, for each thing, the few of the other side with which it
// shares the most and the rarest words.
CandidateList nearest_find(const BagList bags[SIDE_COUNT], Arena *arena);

// Drops those with no score, and puts the best first.
void nearest_rank(CandidateList *candidates);
