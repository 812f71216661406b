// rows.h: code that adds a row to a database unless it finds one. A later test finds the row, and
// so misses the code that made it. Private to this folder.
#pragma once

#include "classfile/code.h"
#include "model/program.h"

// Whether the method asks a repository or a library's object for something, and under a condition
// stores through the same type: itself, in a lambda, or in a method of its class that it calls.
bool rows_are_found_or_made(Program *program, const Member *method, const Code *code);
