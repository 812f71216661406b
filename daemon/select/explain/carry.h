// carry.h: from the code that a record reached to the present code that it would reach. What cannot
// be followed for certain is left out.
#pragma once

#include "select/explain/shelf.h"

// From a method's "OWNER.NAME DESCRIPTOR" to a Bitset of the offsets that were reached.
typedef Table Reached;

const Bitset *reached_in(const Reached *reached, const Member *method); // Or NULL.

// Adds what the volume's `spans` reach, which are those of records that hold.
void carry_spans(Shelf *shelf, const Volume *volume, const Bitset *spans, Reached *out);
