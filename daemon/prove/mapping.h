// mapping.h: which class or member of the old version is which of the new: the differ's pairing,
// and on top of it those proposals for renames and moves that pass the check. It is one to one,
// except that old instance members which no object had together may be pulled up into one; so
// compare members by taking the old one to the new version.
//
// The check covers what no single method's proof can see: dispatch, to and from library types too;
// the fields that an object has; and which initialisers guard a static field. The rest (references,
// field resolution, access, the initialisation that an instruction causes) is the prover's, so each
// method for which mapping_touches() is true needs a proof, even if its bytes are the same.
#pragma once

#include "change/pairing.h"

typedef struct Mapping Mapping;

// Both members are NULL in a proposal about the classes themselves.
typedef struct Proposal {
  const Class *classes[SIDE_COUNT];
  const Member *members[SIDE_COUNT];
  const char *refusal; // Set by mapping_new(): why it is not part of the mapping, or NULL.
} Proposal;

typedef LIST(Proposal) ProposalList;

// A wrong proposal is refused, or costs proofs; it never makes a false one. Of two that compete,
// the first stands. A mapped class's members follow it by name where they are alike. The proposals
// must outlive the mapping.
const Mapping *mapping_new(const Pairing *pairing, Proposal *proposals, size_t count, Arena *arena);

// Takes the proposals unchecked, to tell which others to make. No proof may rest on it.
const Mapping *mapping_draft(const Pairing *pairing, Proposal *proposals, size_t count,
                             Arena *arena);

Program *mapping_program(const Mapping *mapping, Side side);

// The name that a class of the side `from` has on the other, whether or not such a class exists
// there. NULL if that name now belongs to another class.
const char *mapping_class_name(const Mapping *mapping, Side from, const char *name);

// The same for each class in a descriptor.
const char *mapping_descriptor(const Mapping *mapping, Side from, const char *descriptor,
                               Arena *arena);

// The counterpart of a class or member of the project or a library; NULL if it has none.
const Class *mapping_class(const Mapping *mapping, Side from, const Class *class);
const Member *mapping_member(const Mapping *mapping, Side from, const Member *member);

// The counterpart that an old class or member has only through a proposal; or NULL.
const Class *mapping_class_successor(const Mapping *mapping, const Class *old);
const Member *mapping_successor(const Mapping *mapping, const Member *old);

// Whether an old method is, or refers to, something that a proposal maps or displaces.
bool mapping_touches(const Mapping *mapping, const Member *method);

// Equal for mappings that take the same names to the same names.
uint64_t mapping_hash(const Mapping *mapping);
