// step.h: what each instruction means. Each function takes the side through the instruction, or
// stops it, or leaves it with an exception to raise.
#pragma once

#include "prove/machine.h"

// Any instruction but a return.
void step(Machine *machine, const Instruction *instruction);

// Fields and arrays (access.c).
void step_field(Machine *machine, const Instruction *instruction);
void step_element(Machine *machine, Opcode opcode);
void step_new_array(Machine *machine, const Instruction *instruction);

// Calls, call sites and constants that take linking (invoke.c).
// The result's descriptor in the new side's terms; NULL for void.
const char *step_result_of(Machine *machine, const char *descriptor);

void step_invoke(Machine *machine, const Instruction *instruction);
void step_dynamic(Machine *machine, const Constant *constant);

// Where a reference resolves; NULL if that is not known. Fails the proof if it would not link.
const Member *step_resolve(Machine *machine, const Constant *reference, bool is_static);
