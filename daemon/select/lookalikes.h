// lookalikes.h: renames and moves that class files suggest by themselves. They stand in for missing
// sources, and cover what has none: bridges, captured variables, generated code.
#pragma once

#include "prove/mapping.h"

// What only one version has, as proposals that are filled on that side alone.
typedef struct Orphans {
  ProposalList sides[SIDE_COUNT];
} Orphans;

// Each adds to `proposals`, for orphans that it does not account for yet.
void lookalikes_of_classes(const Pairing *pairing, const Orphans *orphans, Arena *arena,
                           ProposalList *proposals);
void lookalikes_of_members(const Pairing *pairing, const Orphans *orphans, Arena *arena,
                           ProposalList *proposals);
