// desk.h: the classes and code that an intake has read. A JVM may run every method of a large
// project, so they are put away now and then, and read again if they are needed. Private to this
// folder.
#pragma once

#include "classfile/code.h"
#include "model/program.h"

typedef struct Desk {
  const Program *model;
  Program *program; // It lasts until desk_clear(), with all that it gives out.
  Sparse codes;     // By the method's number.
} Desk;

// The desk is cleared with `arena`.
void desk_open(Desk *desk, const Program *model, Arena *arena);

// Clears it if it has grown large. The program's failure is kept.
void desk_clear(Desk *desk);

// The code of a method that has been found to have some. If it can no longer be read, it looks
// empty, and the program has failed.
const Code *desk_code(Desk *desk, uint32_t number, const char *owner, const Member *signature);
