// caller.h: what the variables of whoever typed a command lead to.
#pragma once

#include "base/list.h"
#include "protocol.pb-c.h"

const char *caller_variable(const Winnow__Caller *caller, const char *key,
                            Arena *arena); // NULL if it is unset or empty.

// The real path of the program that a shell would start, or NULL.
const char *caller_program(const Winnow__Caller *caller, const char *name, Arena *arena);

// The account's home folder, which is Java's, and then HOME, which is a script's.
TextList caller_homes(const Winnow__Caller *caller, Arena *arena);
