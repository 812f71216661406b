// instruction.h: decodes one instruction into the normal form that code.h describes.
#pragma once

#include "classfile/code.h"
#include "classfile/cursor.h"

// Reads the instruction at `pc`. Its targets are left as unchecked pcs, and its line as zero.
Instruction instruction_read(Cursor *in, uint32_t pc, uint32_t max_locals, Arena *arena);

// Whether the instruction has a `target`.
bool instruction_jumps(const Instruction *instruction);
