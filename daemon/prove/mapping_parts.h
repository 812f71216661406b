// mapping_parts.h: what a mapping and its checks share.
#pragma once

#include "prove/mapping.h"

// Holds the proposals that stand. Any other name follows the pairing, unless it is taken.
struct Mapping {
  const Pairing *pairing;
  LIST(Proposal *) proposals;
  Table classes[SIDE_COUNT];   // Name to Proposal.
  Table displaced[SIDE_COUNT]; // The set of the names that the other side's mapped classes have.
  Table members[SIDE_COUNT];   // A Member's address to the first Proposal about it.
};

// Whether the proposal maps or displaces the member itself, its class or a class in its descriptor.
bool mapping_concerns(const Mapping *mapping, const Proposal *proposal, Side side,
                      const Member *member);
bool mapping_concerns_class(const Mapping *mapping, const Proposal *proposal, Side side,
                            Bytes name);

// Each of these returns a refusal, or NULL.
const char *mapping_check_alike(const Member *old, const Member *new);
const char *mapping_check_alone(const Mapping *mapping, const Proposal *proposal);
const char *mapping_check_rival(const Mapping *mapping, const Proposal *proposal,
                                const Proposal *rival);
const char *mapping_check_hierarchy(const Mapping *mapping, const Proposal *proposal);

// Refuses the proposals under which some call lands elsewhere. Returns whether there were none.
bool mapping_check_dispatch(const Mapping *mapping);
