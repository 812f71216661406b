// raw_code.h: a Code attribute as it lies in the file.
#pragma once

#include "classfile/pool.h"
#include "model/class.h"

typedef struct RawCode {
  Bytes content;
} RawCode;

typedef struct CodeSections {
  uint32_t max_stack, max_locals;
  Cursor instructions;
  Cursor handlers;   // Without their count.
  Cursor attributes; // With their count.
} CodeSections;

// Divides the code of `method`. The cursors share `fault`, whose kind is set to zero first.
CodeSections raw_code_open(const Member *method, Error *fault);

// Returns zero if there is no line table. Faults are left for code_decode() to report.
uint32_t raw_code_lowest_line(const Member *method);
