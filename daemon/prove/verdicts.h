// verdicts.h: what the proofs say of the atomic changes themselves, with no test in view.
#pragma once

#include "change/change.h"
#include "prove/prove.h"

// Whether a CD changes what the JVM does in a way that no method's proof shows: a type test, a
// class's access, volatility, a native method, or something unknown.
bool verdict_needs_users(const ChangeSet *set, const Change *change);

// Whether a CD changes how a method is entered, so that it needs a proof even if its code is the
// same.
bool verdict_needs_proof(const Change *change);

// Whether a CD may keep references to the member from linking.
bool verdict_needs_references(const Change *change);

void verdict_from_proof(Change *change, const Winnow__Proof *proof);

// Gives each change between class files the best verdict that can be proved. What reflection can
// see is left aside, as only a record tells whether it looked.
bool verdicts_settle(ChangeSet *set, const Mapping *mapping, Arena *arena, Error *err);
