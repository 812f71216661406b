// proposals.h: the mapping that a case proposes.
#pragma once

#include "prove/cases.h"

// `text` lists proposals, as in `A>B A.f>B.g`.
ProposalList proposals_parse(const Subject *subject, const Pairing *pairing, const char *text);

// Takes them from the case's input. Fails the test if two members of one object come to share a
// counterpart, or if the mapping does not lead back.
const Mapping *proposals_map(const Subject *subject, ProposalList *out);
