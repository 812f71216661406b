// bytecode.h: the class file of a generated class, which does what java.h's source says.
#pragma once

#include "base/bytes.h"
#include "model.h"

// No method that has a single block is longer.
enum { STRAIGHT_CODE_END = 64 };

// Also notes the offsets of the class's branches in the model.
Bytes bytecode_of(Model *model, uint32_t class, Arena *arena);
