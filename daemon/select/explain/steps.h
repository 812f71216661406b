// steps.h: a method's control flow, cut into steps: the instructions of one line in one basic
// block.
#pragma once

#include "classfile/code.h"

typedef struct Way {
  uint32_t from, to; // Steps.
  const char *label; // "" unless it is that of a case or a handler.
  bool is_handler;
  bool is_in_block; // It only leads to the block's next line.
} Way;

typedef struct Steps {
  const Member *method;
  const Code *code;
  IdList firsts;     // The first instruction of each step.
  uint32_t *step_of; // For each instruction.
  LIST(Way) ways;
} Steps;

// NULL if the method is NULL or has no code that can be read.
const Steps *steps_of(const Member *method, Arena *arena);

uint32_t steps_at(const Steps *steps, uint32_t pc);
const Instruction *steps_first(const Steps *steps, uint32_t step);
const Instruction *steps_last(const Steps *steps, uint32_t step);
