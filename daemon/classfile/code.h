// code.h: a method's instructions with symbolic operands, free of constant-pool order and of the
// choice among encodings: no `wide`, `goto_w`, `jsr_w`, `ldc_w`, `ldc2_w`, `xload_n` or `xstore_n`
// remains, and every push of a number is an `ldc`.
#pragma once

#include "base/error.h"
#include "classfile/opcodes.h"
#include "model/class.h"

typedef enum ConstantKind {
  CONSTANT_INT,
  CONSTANT_FLOAT,
  CONSTANT_LONG,
  CONSTANT_DOUBLE,
  CONSTANT_STRING,
  CONSTANT_CLASS,
  CONSTANT_FIELD,
  CONSTANT_METHOD,
  CONSTANT_INTERFACE_METHOD,
  CONSTANT_METHOD_TYPE,
  CONSTANT_METHOD_HANDLE,
  CONSTANT_DYNAMIC,
  CONSTANT_CALL_SITE,
} ConstantKind;

typedef struct Constant Constant;
struct Constant {
  ConstantKind kind;
  int64_t number;         // An integer, a float's or double's bits, or a handle's reference kind.
  const char *text;       // A string, in the class file's modified UTF-8.
  const char *owner;      // A class, which may be an array's descriptor; a member's class.
  const char *name;       // Of a member, dynamic constant or call site.
  const char *descriptor; // Of those, or a method type.
  const Constant *target; // A handle's member; the bootstrap handle of a dynamic one.
  LIST(const Constant *) arguments; // To the bootstrap method.
};

typedef struct SwitchCase {
  int32_t key;
  uint32_t target;
} SwitchCase;

// Targets are indexes of instructions.
typedef struct Instruction {
  uint32_t pc;
  uint32_t line; // Zero if unknown.
  Opcode opcode;
  int32_t operand;   // A local's slot, newarray's type, or multianewarray's dimensions.
  int32_t increment; // Of iinc.
  uint32_t target;   // Of a jump; a switch's default.
  const Constant *constant;
  LIST(SwitchCase) cases;
} Instruction;

typedef struct Handler {
  uint32_t start, end, target; // Indexes of instructions; `end` is the first not covered.
  const char *caught;          // NULL for any.
} Handler;

typedef struct Code {
  LIST(Instruction) instructions;
  LIST(Handler) handlers;
  uint32_t max_stack, max_locals;
  uint64_t local_names;        // A hash of the local-variable tables' names and types.
  uint64_t unknown_attributes; // A hash of the attributes that the reader does not know.
} Code;

// Decodes a method that has code. The error names the method. The result refers to constants and
// names in the class's arena. Operands and targets are checked, but the code is not verified: types
// may clash, and control may run off the end.
bool code_decode(const Member *method, Arena *arena, const Code **out, Error *err);

// Calls `visit` with `constant`, which may be NULL, and with every constant inside it. Constants
// have no cycles, and their depth and size are bounded.
void constant_visit(const Constant *constant, void (*visit)(const Constant *, void *),
                    void *context);
