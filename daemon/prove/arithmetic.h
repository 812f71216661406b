// arithmetic.h: Java's arithmetic on terms. Integers wrap around, so their sums and products may be
// reordered; floating-point operations only commute.
#pragma once

#include "classfile/opcodes.h"
#include "prove/term.h"

// The result of an instruction from iadd to dcmpg, but iinc. `b` is NULL if it takes one operand. A
// divisor has been checked.
const Term *arithmetic_apply(Terms *terms, Opcode opcode, const Term *a, const Term *b);

bool arithmetic_is_unary(Opcode opcode);

// What a field or element of this type holds once `value` is stored to it.
const Term *arithmetic_narrow(Terms *terms, char type, const Term *value);

// For term_make().
const Term *arithmetic_simplify(Terms *terms, Term shape);

// The value of a float or double NUMBER.
double arithmetic_real(const Term *number);
