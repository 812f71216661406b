// constant.h: pool entries as the operands of instructions. They live in the class's arena.
#pragma once

#include "classfile/code.h"
#include "classfile/pool.h"

// An entry of BootstrapMethods, which all its dynamic constants and call sites share.
typedef struct Bootstrap {
  Bytes indexes;  // Of the handle, then the number of arguments and theirs.
  Constant parts; // Only `target` and `arguments`; empty until it is resolved.
  bool resolving;
  uint32_t height, size; // Of the tree that a walk through it sees.
} Bootstrap;

typedef uint32_t ConstantKinds;
#define CONSTANT_BIT(kind) ((ConstantKinds)1 << (kind))

enum {
  CONSTANTS_OF_METHODS = CONSTANT_BIT(CONSTANT_METHOD) | CONSTANT_BIT(CONSTANT_INTERFACE_METHOD),
  CONSTANTS_LOADABLE = CONSTANT_BIT(CONSTANT_INT) | CONSTANT_BIT(CONSTANT_FLOAT) |
                       CONSTANT_BIT(CONSTANT_LONG) | CONSTANT_BIT(CONSTANT_DOUBLE) |
                       CONSTANT_BIT(CONSTANT_STRING) | CONSTANT_BIT(CONSTANT_CLASS) |
                       CONSTANT_BIT(CONSTANT_METHOD_TYPE) | CONSTANT_BIT(CONSTANT_METHOD_HANDLE) |
                       CONSTANT_BIT(CONSTANT_DYNAMIC),
};

// Reads the content of a BootstrapMethods attribute into the pool.
void constant_read_bootstraps(Cursor *in);

// Resolves an entry that must be of one of the `allowed` kinds. Returns NULL after a fault.
const Constant *constant_at(Cursor *in, uint32_t index, ConstantKinds allowed);

// Checks every entry of the pool, as the JVM does even for those that nothing uses.
void constant_check_all(Cursor *in);
