// logic.h: conditions as hashes that see through `!`, De Morgan's laws, the order of operands and
// the way round that a comparison is written. The hash of a negation is the complement, `~hash`.
// NaN is not thought of: that is for the prover.
#pragma once

#include "refactor/code/edit.h"

uint64_t logic_hash(Edit *edit, Side side, const Node *condition);

// The hashes of the terms that must all hold for the condition to have `value`; at least one.
Words logic_terms(Edit *edit, Side side, const Node *condition, bool value);
