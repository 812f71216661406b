// linking.h: what a change to declarations means to the JVM. All else about it shows only
// through reflection.
#pragma once

#include "change/change.h"
#include "prove/mapping.h"

// Why it changes what the JVM does in a way that no method's proof shows: a type test, a class's
// access or initialisation, volatility, a native method, or something unknown. NULL if it does not.
const char *linking_objection(const Mapping *mapping, const Change *change);

// Whether it changes how a method is entered, so that it needs a proof even if its code is the
// same.
bool linking_needs_proof(const Change *change);

// Whether it may keep references to the member from linking.
bool linking_needs_references(const Change *change);
