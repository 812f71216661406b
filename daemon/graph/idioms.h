// idioms.h: what a method's code alone tells of its dealings with shared state. Private to this
// folder.
#pragma once

#include "classfile/code.h"
#include "model/program.h"

// The descriptor of the result.
const char *idiom_result(const Member *method);

// Whether it does nothing but return a static field.
bool idiom_is_getter(const Code *code);

// Whether it has a result and no branch, and so only hands state, or an answer about it, on.
bool idiom_only_forwards(const Member *method, const Code *code);

// Whether some instruction calls a method with the name and descriptor of `callee`.
bool idiom_calls_by_name(const Code *code, const Member *callee);

// Whether it uses a library's object as a cache: by `get...` and `put...`, or by `...IfAbsent`.
bool idiom_caches_in_library(const Program *program, const Code *code);

// Whether one of its parameters has the descriptor `type`.
bool idiom_takes(const Member *method, const char *type);

// The class of an instance field with the descriptor `type` that it assigns, or NULL.
const char *idiom_stores(const Code *code, const char *type);
