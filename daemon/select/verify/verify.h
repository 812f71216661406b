// verify.h: the `verify` query: whether all that differs between two built versions is proved to
// preserve behaviour. It is a gate, so whatever no proof accounts for keeps it shut.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "protocol.pb-c.h"

bool verify_versions(const Winnow__VerifyRequest *request, Arena *arena, Winnow__Verification *out,
                     Error *err);
