// holders.h: the written member that a compiler-made one belongs to. A programmer sees a lambda, a
// local class or a bridge as part of the method that has it.
#pragma once

#include "model/program.h"

// Start one as `(Holders){.program = program, .arena = arena}`.
typedef struct Holders {
  Program *program;
  Arena *arena;
  Table surveyed; // A set of class names.
  Table links;    // The address of a lambda's body or a bridge, to the method that it serves.
} Holders;

// `member` is NULL for the class itself. Returns `member` if it stands for itself, or if what holds
// it is unknown.
const Member *holders_find(Holders *holders, const Class *class, const Member *member);
