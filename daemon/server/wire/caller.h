// caller.h: where and how a command was typed, as the protocol has it.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "protocol.pb-c.h"

// `variables` are "KEY=value", up to a NULL. NULL, for them or the folder, means this process's.
bool caller_describe(const char *folder, const char *const *variables, Arena *arena,
                     Winnow__Caller **out, Error *err);
