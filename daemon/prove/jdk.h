// jdk.h: the few things that the prover knows of the JDK. Each is true by the JDK's specification.
#pragma once

#include "prove/machine.h"

// Each returns false, having done nothing, if it knows nothing of the call. A receiver has been
// checked for null; `callee` may be NULL; `count` values are on the stack for it.
bool jdk_call(Machine *machine, const Constant *reference, const Member *callee, uint32_t count);
bool jdk_call_site(Machine *machine, const Constant *site, uint32_t count);

// Strings, builders and their concatenation (jdk_text.c).
bool jdk_text_call(Machine *machine, const Constant *reference, uint32_t count);

// The value in a box that is unborn, or else NULL.
const Term *jdk_unborn_value(const Term *box);

// The descriptor letter of the values in a wrapper class such as java/lang/Integer, or 0.
char jdk_wrapped_type(const char *class_name);
const char *jdk_wrapper_of(char type);
const char *jdk_unboxing_method(char type);

// Whether it touches only its own object, calls no other code and does not throw. Accepts NULL.
bool jdk_is_plain_constructor(const Member *method);
