// body.h: a method's code, with what the prover needs to know of its control flow.
#pragma once

#include "base/bitset.h"
#include "base/table.h"
#include "classfile/code.h"

typedef struct Body {
  const Member *method; // For an adapter, the method in which its lambda is made.
  const Code *code;
  bool is_adapter;   // Made up, to call a lambda's target; see lambda.h.
  Bitset *live;      // For each instruction, the locals that may be read before they are written.
  Bitset leaders;    // The instructions that begin a basic block.
  Bitset loop_tests; // The conditional jumps that leave a loop, or close one.
} Body;

typedef struct Bodies {
  Arena *arena;
  Table by_method;
} Bodies;

// NULL if the method has no code, or code that the prover does not understand.
const Body *bodies_get(Bodies *bodies, const Member *method);

const Body *body_of_adapter(const Member *creator, const Code *code, Arena *arena);

bool opcode_is_conditional(Opcode opcode);
bool opcode_is_switch(Opcode opcode);
bool opcode_is_return(Opcode opcode);
