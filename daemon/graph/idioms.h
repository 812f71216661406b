// idioms.h: what a method's code alone tells of its dealings with shared state. Private to this
// folder.
#pragma once

#include "classfile/code.h"
#include "model/program.h"

// The descriptor of the result.
const char *idiom_result(const Member *method);

// Whether it does nothing but return a static field.
bool idiom_is_getter(const Code *code);

// Whether it has no branch.
bool idiom_is_straight(const Code *code);

// The method that the instruction calls, or NULL.
const Constant *idiom_called_by(const Instruction *instruction);

// Whether the instruction, or one in `code`, calls by the name and descriptor of `callee`.
bool idiom_names(const Instruction *instruction, const Member *callee);
bool idiom_calls_by_name(const Code *code, const Member *callee);

// Whether an instruction of `method` may change an older object, without calling project code.
bool idiom_is_store(const Program *program, const Member *method, const Instruction *instruction);

// Whether it calls a method such as `computeIfAbsent`, which stores what a callback returns.
bool idiom_computes_in_map(const Code *code);

// Whether it uses a library's object as a cache: by `get...` and `put...`, or by `...IfAbsent`.
bool idiom_caches_in_library(Program *program, const Code *code);

// Whether one of its parameters has the descriptor `type`.
bool idiom_takes(const Member *method, const char *type);

// The class of an instance field with the descriptor `type` that it assigns, or NULL.
const char *idiom_stores(const Code *code, const char *type);
