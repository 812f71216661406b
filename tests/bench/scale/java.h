// java.h: the source of a generated class. Each statement has the line that bytecode.h gives it.
#pragma once

#include "base/bytes.h"
#include "model.h"

enum { FIRST_METHOD_LINE = 6, LINES_PER_METHOD = 4 };

Bytes java_of(const Model *model, uint32_t class, Arena *arena);
