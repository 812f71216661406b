// code_compare.h: compares two methods' code, instruction by instruction, under a pairing.
#pragma once

#include "change/pairing.h"
#include "classfile/code.h"

typedef struct CodeComparison {
  bool differs;     // In anything that the JVM executes, or that the reader does not know.
  uint32_t line;    // Of the first such difference, in the new code; zero if unknown.
  bool lines_moved; // If the code differs, false only if both have the same lines one for one.
  bool local_names_differ;
  bool renumbered; // It uses a name that is paired with another.
} CodeComparison;

CodeComparison code_compare(const Pairing *pairing, const Code *old, const Code *new);

// Either may be NULL. Floating-point numbers are compared by their bits.
bool code_same_constant(const Pairing *pairing, const Constant *old, const Constant *new);
