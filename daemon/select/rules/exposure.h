// exposure.h: whether a method's own change matters. It does not if every call that entered it was
// inlined by the proof of a caller, which has then compared its code already: that is how a method
// can be deleted, or have its parameters reordered, without a test being run.
#pragma once

#include "proof.pb-c.h"
#include "select/rules/routines.h"

typedef LIST(const Winnow__Proof *) ProofList;

// `proofs` are those of every changed routine and every redirected call.
bool exposure_of(const Routines *routines, const ProofList *proofs, Routine *callee);

// The calls that entered the method although no code refers to it there. A framework may have found
// it by a name in a text, as with @MethodSource, and would not find it under another.
IdList exposure_by_name(const Routines *routines, Routine *callee);
