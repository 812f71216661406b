// facts.h: what the branches of a path have established, and what follows from that.
#pragma once

#include "prove/world.h"

// How two values may compare. Unequal references, and a NaN, are UNORDERED.
typedef unsigned Relations;
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8, ANY_RELATION = 15 };

// `a` stands to `b` in one of `relations`.
typedef struct Condition {
  const Term *a, *b;
  Relations relations;
} Condition;

// A list that paths share. NULL is the empty one.
typedef struct Facts {
  Condition condition;
  const struct Facts *rest;
} Facts;

Condition condition_negated(Condition condition);
Condition condition_is_null(Terms *terms, const Term *reference);
Condition condition_is_true(Terms *terms, const Term *number); // Not zero.

// The relations between two terms that the facts leave open.
Relations facts_relations(World *world, const Facts *facts, const Term *a, const Term *b);

Answer facts_decide(World *world, const Facts *facts, Condition condition);
const Facts *facts_assume(World *world, const Facts *facts, Condition condition);

// A term's traits, sharpened by the facts.
Traits facts_traits(const Facts *facts, const Term *term);

// Whether the two are the same value, bit for bit.
bool facts_same(World *world, const Facts *facts, const Term *a, const Term *b);
