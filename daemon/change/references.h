// references.h: what the code of a program's methods refers to.
#pragma once

#include "classfile/code.h"
#include "model/program.h"

// Decodes a method that has code. The error names the class file.
bool references_decode(const Member *method, Arena *arena, const Code **out, Error *err);

// Calls `visit` with every constant of the code, nested ones and caught classes included.
void references_visit(const Code *code, void (*visit)(const Constant *, void *), void *context);

// Whether code that may use the private `member` refers to it through the class `owner`. True also
// if that code cannot be decoded.
bool references_in_nest(Program *program, const Member *member, const char *owner);

// Appends the names of the classes that share private members with `class`, its own included.
void references_nest(Program *program, const Class *class, Arena *arena, TextList *out);

typedef struct Reference {
  const Constant *member;
  uint32_t pc;
  bool is_virtual, is_handle;
} Reference;
typedef LIST(Reference) ReferenceList;

// The fields and methods that a method names. Code that cannot be read fails the program.
ReferenceList references_of(Program *program, const Member *method, Arena *arena);

// Whether the reference resolves to the member or, if that is virtual, has its name and descriptor
// and a class that the same object may have.
bool reference_may_reach(Program *program, const Reference *reference, const Member *member);
